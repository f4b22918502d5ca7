"""Kills the fixture's build at seeded random moments. CI does it twice, and ci/slow 200 times."""

import json
import os
import random
import re
import signal
import time
import zipfile
from collections import Counter

import pytest
from support import wait_until

JOBS = 2


def comparable(wheel):
    """Each file's content, without recorded times, and without the process number in nvcc's temporary names."""
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    for name, content in files.items():
        if name.endswith("legacy-torch.json"):
            manifest = json.loads(content)
            # Each test's repository has its own commit date, and so its own identity.
            files[name] = {key: manifest[key] for key in manifest.keys() - {"built_at", "identity", "inputs"}}
        elif name.endswith("/RECORD"):
            files[name] = [line.split(b",")[0] for line in content.splitlines()]
        else:
            files[name] = re.sub(rb"tmpxft_[0-9a-f]{8}", b"tmpxft", content)
    return files


@pytest.mark.parametrize("seed", range(int(os.environ.get("KILLS", "2"))))
def test_resume_ends_with_the_same_wheel(pebble, built, seed):
    chance = random.Random(seed)
    usual_seconds = built.json("status")["builds"][0]["seconds"]
    process = pebble.start_build("--jobs", JOBS)
    wait_until(lambda: list(pebble.home.glob("builds/*/plan.json")))
    time.sleep(chance.uniform(0, usual_seconds))
    process.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP]))
    process.communicate()
    wait_until(lambda: not pebble.leftovers())

    pebble.run("resume", "--jobs", JOBS)
    assert comparable(pebble.wheel) == comparable(built.wheel)
    repeats = Counter(pebble.units("compiled")) - Counter(set(pebble.units("compiled")))
    assert repeats.total() <= JOBS
