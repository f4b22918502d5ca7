"""The arithmetic of `ci/benchmark-build --units`, on stand-ins for builds whose costs are known."""

import random
import runpy
from types import SimpleNamespace

import pytest
from support import CHECKOUT

SCRIPT = SimpleNamespace(**runpy.run_path(str(CHECKOUT / "ci/benchmark-build")))
HOUR = 3600


def stand_in(steps, profile=None):
    """`steps` has the units and the hours of each output."""
    listed = [SCRIPT.Step(output, output, output, tuple(units)) for output, (units, _) in steps.items()]
    return SimpleNamespace(
        steps=listed,
        step_beginning_with={step.units[0]: step for step in listed},
        portable_command=lambda step: step.command,
        cpu_seconds=lambda step: steps[step.output][1] * HOUR,
        profile=lambda: {output: hours * HOUR for output, hours in profile.items()},
    )


SAME = {"kernel.cu.o": (["kernel"], 6), "single.o": (["single"], 2)}
PLAIN = stand_in(SAME | {f"{unit}.o": ([unit], 4) for unit in "abcd"})
BATCH = SAME | {"batch-a.o": ("abcd", 4)}


def test_a_machine_half_as_fast_as_the_profiles_changes_no_figure(capsys):
    tuned = stand_in(BATCH, {"kernel.cu.o": 3, "single.o": 1, "batch-a.o": 2})
    SCRIPT.estimate_whole(PLAIN, tuned, 2, random.Random(1))
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "4 units in 1 tuned steps: 8.00 plain, 2.00 tuned, 4.00 times as fast (4.00 to 4.00)",
        "host code: 9.00 plain, 3.00 tuned, 3.00 times as fast (3.00 to 3.00)",
        "whole build: 12.00 plain, 6.00 tuned, 2.00 times as fast (2.00 to 2.00)",
    ]


@pytest.mark.parametrize("profile", [{}, {"kernel.cu.o": 3, "single.o": 1, "batch-other.o": 2}])
def test_a_profile_of_other_batches_is_refused(profile):
    with pytest.raises(SystemExit, match="no profile of this tuning"):
        SCRIPT.estimate_whole(PLAIN, stand_in(BATCH, profile), 2, random.Random(1))
