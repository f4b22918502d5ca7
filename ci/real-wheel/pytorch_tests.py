"""Runs PyTorch's own tests on our wheel, on the CPU, and those that fail on PyTorch's own wheel of that release too.

Both interpreters need pytest 7, pytest-xdist, pytest-timeout, expecttest, hypothesis, psutil, PyYAML, optree, and a
NumPy and SciPy as old as the release.
It exits with 1 if a test fails on our wheel alone, unless that is expected.
"""

from __future__ import annotations

import argparse
import collections
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

FILES = ["test_torch.py", "test_autograd.py", "test_nn.py", "distributed/test_c10d_gloo.py", "test_ops.py"]
SECONDS_PER_TEST = 600
# Tests that need what docs/releases.md lists as absent: by release and test, the failure's message and its reason.
EXPECTED = {
    ("2.6.0", "TestNNDeviceTypeCPU::test_transformerencoderlayer_cpu_float32"): (
        "AssertionError: np.False_ is not true",
        "it wants the fused path's NaN with a mask",
    ),
}


def release_of(python: Path) -> str:
    program = "import importlib.metadata as m; print(m.version('torch'))"
    return subprocess.check_output([python.absolute(), "-I", "-c", program], text=True).strip().partition("+")[0]


def run(python: Path, folder: Path, file: str, tests: list[str], options: list[str]) -> dict[str, tuple[str, str]]:
    """The outcome and the message of each test, by CLASS::NAME. With no `tests`, the whole file runs."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        command = [str(python.absolute()), "-m", "pytest", "-p", "no:cacheprovider", "-c", os.devnull]
        command += ["--rootdir=.", f"--timeout={SECONDS_PER_TEST}", f"--junitxml={report}", "--tb=line"]
        # Workers, so that a crash costs one test. They must collect in the same order.
        command += ["--numprocesses=auto", "--max-worker-restart=100", *options]
        environment = {**os.environ, "PYTHONHASHSEED": "0", "CUDA_VISIBLE_DEVICES": "", "OMP_WAIT_POLICY": "PASSIVE"}
        # Each Gloo test imports torch in several new processes, so bytecode is kept, outside the source.
        environment.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=scratch)
        chosen = [f"{file}::{test}" for test in tests] or [file]
        subprocess.run([*command, *chosen], cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=False)
        cases = list(ElementTree.parse(report).iter("testcase"))
    outcomes = {}
    for case in cases:
        ending = next((child for child in case if child.tag in ("failure", "error", "skipped")), None)
        outcome = "passed" if ending is None else "skipped" if ending.tag == "skipped" else "failed"
        message = "" if ending is None else ending.get("message", "").strip().partition("\n")[0]
        outcomes[f"{case.get('classname', '').rpartition('.')[2]}::{case.get('name')}"] = outcome, message
    if all(outcome != "passed" for outcome, _ in outcomes.values()) and not tests:
        sys.exit(f"no test of {file} passes: {outcomes}")
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, help="a Python with our wheel")
    parser.add_argument("official", type=Path, help="a Python with PyTorch's own wheel")
    parser.add_argument("folder", type=Path, help="the folder test/ of PyTorch's source")
    parser.add_argument("files", nargs="*", default=FILES)
    parser.add_argument("-k", help="as for pytest")
    arguments = parser.parse_args()

    release = release_of(arguments.ours)
    if release != (other := release_of(arguments.official)):
        sys.exit(f"our wheel is {release}, but the official one is {other}")

    faults = 0
    for file in arguments.files:
        ours = run(arguments.ours, arguments.folder, file, [], ["-k", arguments.k] if arguments.k else [])
        failed = sorted(test for test, (outcome, _) in ours.items() if outcome == "failed")
        official = run(arguments.official, arguments.folder, file, failed, []) if failed else {}
        ours_alone = [test for test in failed if official.get(test, ("missing", ""))[0] != "failed"]
        counts = collections.Counter(outcome for outcome, _ in ours.values())
        print(f"{file}: {dict(counts)}; {len(ours_alone)} fail on our wheel alone", flush=True)
        for test in ours_alone:
            _, message = ours[test]
            expected_message, reason = EXPECTED.get((release, test), (None, ""))
            excuse = f" (expected: {reason})" if message == expected_message else ""
            print(f"  {test}: {message[:200]}{excuse}", flush=True)
            faults += not excuse
        for test in sorted(set(failed) - set(ours_alone)):
            print(f"  {test} fails on both wheels: {ours[test][1][:200]}", flush=True)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
