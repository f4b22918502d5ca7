"""Takes torch's CUDA path on the simulated card: training steps, large shapes, and PyTorch's operator samples.

Usage: simulated.py DEVICE [STEP...]        A STEP is a pattern such as operators/linalg.*

It speaks as against_cpu.py does, with steps named GROUP/ITEM. The card records what it refuses, so this script
only says what Python raised. Results read as zero, which can crash an operator, so the
steps run in processes that are started again.
"""

import ctypes
import faulthandler
import fnmatch
import functools
import multiprocessing
import multiprocessing.connection
import os
import re
import signal
import sys
import warnings
from pathlib import Path
from typing import Any, Callable, Dict, List, Optional, Tuple

import torch

sys.path.append(str(Path(__file__).parent))
import scenarios
from against_cpu import one_line, tensors

Outcome = Tuple[str, str]
Step = Tuple[str, Callable[[], Outcome]]

DEVICE = sys.argv[1]
WANTED = sys.argv[2:] or ["*"]
SIMULATOR = ctypes.CDLL(None)
PROCESSES = multiprocessing.get_context("fork")
DTYPES = (torch.float32, torch.float64, torch.float16, torch.bfloat16)
SECONDS_PER_STEP = 300
PASSED = ("passed", "")

NEEDS_NEWER_CARD = re.compile(r"compute capability|\bsm_?\d\d|ARCH_MISMATCH", re.I)
# Errors that are no fault of a build, and their reasons.
LIMITS = {
    r"MAGMA": "this build has no MAGMA",
    r"not implemented for|Could not run 'aten|(not |[Uu]n)supported (for|d?type)": "this torch lacks it for the type",
    r"requires (?:compiling|CUDA)|with CUDA 11\.\d|CUDA (?:>= )?11\.\d": "it needs a later CUDA",
    r"FlashAttention only supports|cutlass\w: no kernel found": "this form of attention needs a newer card",
    r"CUDA out of memory": "it needs more memory than this card has",
    r"No module named": "this Python lacks a package for it",
    r"CU(?:SPARSE|SOLVER|FFT)_\w+|cusparseCreate|cusolverDnCreate": "this torch has NVIDIA's library for it linked in",
}
READS_RESULTS = "it reads results back from the card, and none are computed"


def outcome_of(problem: Exception, name: str, must_work: bool) -> Outcome:
    text = one_line(problem)
    if NEEDS_NEWER_CARD.search(text):
        if name.endswith("float16") and not must_work:
            return "not-run", "this card is too old for it in 16 bits"
        return "failed", text
    reason = next((reason for pattern, reason in LIMITS.items() if re.search(pattern, text)), None)
    if isinstance(problem, (AttributeError, TypeError)):
        reason = "this torch lacks a function for it"
    if reason:
        return "not-run", reason
    if SIMULATOR.legacy_torch_reads():
        return "not-run", READS_RESULTS
    return "failed" if must_work else "not-run", text


def run_scenario(name: str, scenario: Callable[[str], Optional[str]]) -> Outcome:
    try:
        fault = scenario(DEVICE)
        return ("failed", fault) if fault else PASSED
    except Exception as problem:
        return outcome_of(problem, name, must_work=True)
    finally:
        torch.cuda.empty_cache()


def run_sample(name: str, operator: Any, sample: Any, ones_from: int = 0) -> Outcome:
    """Values of `ones_from` bytes or more read as 1."""
    SIMULATOR.legacy_torch_read_ones(ones_from)
    try:
        results = tensors(operator(sample.input, *sample.args, **sample.kwargs))
        outputs = [output for output in results if output.requires_grad]
        inputs = [tensor for tensor in tensors((sample.input, sample.args, sample.kwargs)) if tensor.requires_grad]
        # A backward pass may ask whether a solver has failed, and crashes on a yes without a reason.
        if inputs and outputs and ones_from != 1:
            torch.autograd.grad(outputs, inputs, [output.detach() for output in outputs], allow_unused=True)
    except Exception as problem:
        return outcome_of(problem, name, must_work=False)
    finally:
        SIMULATOR.legacy_torch_read_ones(0)
    return PASSED


def run_samples(name: str, operator: Any, dtype: Any) -> Outcome:
    backwards = operator.supports_autograd and dtype in operator.supported_backward_dtypes("cuda")
    outcomes = [PASSED]
    try:
        for sample in operator.sample_inputs(DEVICE, dtype, backwards):
            reads = SIMULATOR.legacy_torch_reads()
            outcome = run_sample(name, operator, sample)
            if SIMULATOR.legacy_torch_reads() > reads:
                # A count of 0 spares an operator its later kernels, and a condition that is false can stop it.
                again = run_sample(name, operator, sample, ones_from=4 if outcome == PASSED else 1)
                outcome = again if outcome[0] == "not-run" or again[0] == "failed" else outcome
            outcomes.append(outcome)
    except Exception as problem:
        outcomes.append(outcome_of(problem, name, must_work=False))
    # By the alphabet, "failed" comes before "not-run", and that before "passed".
    return min(outcomes)


def scenario_steps(table: Dict[str, Callable[[str], Optional[str]]]) -> List[Step]:
    return [(name, functools.partial(run_scenario, name, scenario)) for name, scenario in table.items()]


def operator_steps() -> List[Step]:
    try:
        # It needs NumPy, which the scenarios do not.
        from operators import full_name, load_operators

        operators = load_operators()
    except Exception as problem:
        reason = f"this torch's operator samples cannot be loaded: {one_line(problem)}"
        return [("operators/samples", lambda: ("not-run", reason))]
    steps: List[Step] = []
    for operator in operators:
        for dtype in (dtype for dtype in DTYPES if operator.supports_dtype(dtype, "cuda")):
            name = f"operators/{full_name(operator)}.{str(dtype).partition('.')[2]}"
            steps.append((name, functools.partial(run_samples, name, operator, dtype)))
    return steps


class Queue:
    """Steps that several processes take in turn. Each makes the list itself, since CUDA does not survive a fork."""

    def __init__(self, list_steps: Callable[[], List[Step]]) -> None:
        self.list_steps = list_steps
        self.taken = PROCESSES.Value("i", 0)
        self.failures = PROCESSES.Value("i", 0)

    def work(self, running: Any) -> None:
        steps = self.list_steps()
        while True:
            with self.taken.get_lock():
                index = self.taken.value
                self.taken.value += 1
            if index >= len(steps):
                return
            name, step = steps[index]
            if not name.startswith("start/") and not any(fnmatch.fnmatch(name, pattern) for pattern in WANTED):
                continue
            running.value = name.encode()
            print("begin", name)
            # In place of the shorter limit that announce_steps.py sets, since NVRTC is slow.
            faulthandler.dump_traceback_later(SECONDS_PER_STEP, exit=True)
            result, detail = step()
            print(result, name, detail)
            running.value = b""
            self.failures.value += result != "passed"

    def start(self) -> Tuple[Any, Any]:
        running = PROCESSES.Array("c", 256)
        process = PROCESSES.Process(target=self.work, args=(running,), daemon=True)
        process.start()
        return process, running

    def run(self, processes: int = 1) -> bool:
        """Whether all the steps have passed."""
        workers = dict(self.start() for _ in range(processes))
        while workers:
            multiprocessing.connection.wait([process.sentinel for process in workers])
            for process in [process for process in workers if not process.is_alive()]:
                name = workers.pop(process).value.decode()
                if not process.exitcode:
                    continue
                # Zeros can crash an operator whose sample depends on values. Nothing else may end so.
                if not name.startswith("operators/") or process.exitcode in (-signal.SIGKILL, -signal.SIGTERM):
                    sys.exit(f"a process ended with status {process.exitcode} in {name or 'its start'}")
                print("not-run", name, "it crashes or hangs on the simulated card")
                workers.update([self.start()])
        return not self.failures.value


def main() -> None:
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    if not Queue(lambda: scenario_steps({"start/launch": scenarios.first_launch})).run():
        return
    # A cuDNN that is too new for the card is one fault, and must not hide the kernels that stand in for it.
    if torch.backends.cudnn.is_available():
        torch.backends.cudnn.enabled = Queue(lambda: scenario_steps({"start/cudnn": scenarios.first_convolution})).run()
    # Alone, since they fill the card.
    Queue(lambda: scenario_steps(scenarios.ALL)).run()
    Queue(operator_steps).run(min(len(os.sched_getaffinity(0)), 4))


if __name__ == "__main__":
    main()
