"""The comparisons that run inside a wheel, with the CPU as the device, on whatever torch TORCH_PYTHON has."""

import os
import subprocess

import pytest
from support import CHECKOUT

SCRIPT = CHECKOUT / "kernels/checks/pytorch/against_cpu.py"
PYTHON = os.environ.get("TORCH_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="TORCH_PYTHON is not set")

# The script computes everything twice, and the second time stands for the device.
PLANT = """
import runpy, sys, torch
right, seed, seeds = torch.nn.functional.softmax, torch.manual_seed, []
torch.manual_seed = lambda number: seeds.append(seed(number))
torch.nn.functional.softmax = lambda *a, **k: right(*a, **k) * (1 if len(seeds) % 2 else float(sys.argv[2]))
runpy.run_path(sys.argv.pop(3), run_name="__main__")
"""


def results(*arguments):
    lines = subprocess.run([PYTHON, *arguments], capture_output=True, text=True, check=True).stdout.splitlines()
    return {line.split()[1]: line.split()[0] for line in lines if not line.startswith("begin ")}


def test_every_comparison_runs_and_passes():
    found = results(SCRIPT, "cpu")
    assert len(found) == 14
    assert set(found.values()) == {"passed"}


@pytest.mark.parametrize(("factor", "failing"), [("1.001", ["softmax"]), ("nan", ["softmax", "training"])])
def test_a_planted_wrong_result_fails(factor, failing):
    found = results("-c", PLANT, "cpu", factor, SCRIPT)
    assert [name for name, result in found.items() if result == "failed"] == failing
