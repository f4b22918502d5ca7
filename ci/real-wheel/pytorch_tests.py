"""Runs PyTorch's own tests on our wheel, on the CPU, and those that fail on PyTorch's own wheel of that release too.

Both interpreters need pytest, pytest-xdist, pytest-timeout, expecttest, hypothesis, psutil, PyYAML and SciPy.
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
# Tests that need what docs/releases.md lists as absent.
EXPECTED = {
    "TestNNDeviceTypeCPU::test_transformerencoderlayer_cpu_float32": "it wants the fused path's NaN with a mask",
}


def run(python: Path, folder: Path, file: str, tests: list[str], options: list[str]) -> dict[str, tuple[str, str]]:
    """The outcome and the message of each test, by CLASS::NAME. With no `tests`, the whole file runs."""
    with tempfile.NamedTemporaryFile(suffix=".xml") as report:
        command = [str(python.absolute()), "-B", "-m", "pytest", "-p", "no:cacheprovider", "-c", os.devnull]
        command += ["--rootdir=.", f"--timeout={SECONDS_PER_TEST}", f"--junitxml={report.name}", "--tb=line"]
        # Workers, so that a crash costs one test. They must collect in the same order.
        command += ["--numprocesses=auto", "--max-worker-restart=100", *options]
        environment = {**os.environ, "PYTHONHASHSEED": "0", "CUDA_VISIBLE_DEVICES": ""}
        chosen = [f"{file}::{test}" for test in tests] or [file]
        subprocess.run([*command, *chosen], cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=False)
        cases = list(ElementTree.parse(report.name).iter("testcase"))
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

    faults = 0
    for file in arguments.files:
        ours = run(arguments.ours, arguments.folder, file, [], ["-k", arguments.k] if arguments.k else [])
        failed = sorted(test for test, (outcome, _) in ours.items() if outcome == "failed")
        official = run(arguments.official, arguments.folder, file, failed, []) if failed else {}
        ours_alone = [test for test in failed if official.get(test, ("missing", ""))[0] != "failed"]
        counts = collections.Counter(outcome for outcome, _ in ours.values())
        print(f"{file}: {dict(counts)}; {len(ours_alone)} fail on our wheel alone", flush=True)
        for test in ours_alone:
            reason = f" (expected: {EXPECTED[test]})" if test in EXPECTED else ""
            print(f"  {test}: {ours[test][1][:200]}{reason}", flush=True)
        faults += len(set(ours_alone) - set(EXPECTED))
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
