"""Prints what a build has cost, and writes its unit profile in the form that a recipe's `cost: profile:` takes.

Usage: figures.py BUILD_FOLDER PROFILE
"""

import json
import subprocess
import sys
from pathlib import Path

MEBIBYTE = 2**20


def main(build: Path, profile: Path) -> None:
    steps = [line.split("\t") for line in (build / "units.tsv").read_text().splitlines()]
    # A step that was done twice counts once, and a cache hit says nothing of its cost.
    measured = {step[0]: step for step in steps if step[-1] in ("compiled", "linked")}
    only_cached = {step[0] for step in steps if step[-1] == "cached"} - measured.keys()
    profile.write_text("".join("\t".join(measured[output]) + "\n" for output in sorted(measured)))

    runs = json.loads((build / "journal.json").read_text())["runs"]
    heaviest = max(measured.values(), key=lambda step: int(step[3]))
    disk = int(subprocess.check_output(["du", "-sm", build]).split()[0])
    print("runs:", ", ".join(f"{run['outcome']} ({run['jobs']} jobs)" for run in runs))
    print(f"wall time: {sum(run['seconds'] for run in runs) / 3600:.2f} h")
    print(f"CPU time: {sum(float(step[1]) for step in measured.values()) / 3600:.2f} h in {len(measured)} steps")
    print(f"not measured: {len(only_cached)} steps that came from ccache")
    print(f"peak memory: {max(run['peak_memory'] for run in runs) // MEBIBYTE} MiB in all")
    print(f"heaviest step: {int(heaviest[3]) // 1024} MiB for {heaviest[0]}")
    print(f"build folder: {disk} MiB")
    for wheel in sorted(build.glob("wheels/*.whl")):
        print(f"{wheel.name}: {wheel.stat().st_size / MEBIBYTE:.1f} MiB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
