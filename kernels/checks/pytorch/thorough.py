"""Runs PyTorch's own operator samples (OpInfo) on a device, forwards and backwards, and compares with the CPU.

Usage: thorough.py DEVICE [OPERATOR...]

It speaks as against_cpu.py does. Operators that agree share one line, and each that does not has its own.
"""

import collections
import random
import re
import sys
import warnings
from pathlib import Path
from typing import Any, Callable, Counter, Dict, List, Optional, Set

import torch

sys.path.append(str(Path(__file__).parent))
from against_cpu import Device, Parts, Tensor, one_line, prepare, tensors
from operators import full_name, load_operators

# The largest error of any element, as a share of the CPU's value or of 1, whichever is larger.
TOLERANCES = {torch.float32: 1e-3, torch.complex64: 1e-3, torch.float64: 1e-5, torch.int64: 1e-3}
WIDER = {torch.float32: torch.float64, torch.complex64: torch.complex128}
# The operators on which a sound GPU and a sound CPU need not agree.
LEFT_OUT = {
    "random": r"rand.*|.*dropout.*|.*_lowrank|bernoulli|cauchy|exponential|geometric|(log_)?normal|multinomial|uniform"
    r"|nn.functional.(rrelu|fractional_max_pool.d|multi_head_attention_forward|_?scaled_dot_product_attention)",
    "it reads memory that it was not given": r"(new_)?empty.*|resize_.*|as_strided.*",
    "it has several right answers": r"argsort|mode|unique|(index_)?put|geqrf|linalg.(eig|eigvals|ldl_.*|lstsq)"
    r"|nn.functional.(embedding|max_unpool.d)|_?native_batch_norm.*|_batch_norm_with_update",
    "its samples overflow": r"byte|char|short|int|long|bitwise_(left|right)_shift|special.(zeta|.*_polynomial_.*)",
    "it is not for both devices": r"jiterator_.*|to|torch.ops.aten._(flash|efficient)_attention_forward|_scaled_mm"
    r"|sparse.mm.reduce",
}
# The same, for one type alone.
LEFT_OUT_FOR = {
    torch.complex64: {"complex pivots can be chosen in several ways": r"(linalg.)?lu(_factor(_ex)?)?"},
    torch.int64: {"integers are cut from values that may round either way": r"linspace|logspace"},
}
# Among equal values these may pick any index, so only their first output is compared.
TIES = ("sort", "topk", "kthvalue", "median", "nanmedian", "max", "min", "cummax", "cummin")
# How torch says that a build or a card lacks something. docs/releases.md lists those limits.
LIMIT = re.compile(r"MAGMA|requires? (compute capability|CUDA|compiling)|compute capability (is )?(less|at least|>=)")


def copy(value: Any, convert: Callable[[Tensor], Tensor]) -> Any:
    if torch.is_tensor(value):
        return convert(value.detach()).requires_grad_(value.requires_grad)
    if isinstance(value, dict):
        return {key: copy(item, convert) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(copy(item, convert) for item in value)
    return value


def dense(tensor: Tensor) -> Tensor:
    return tensor if tensor.layout == torch.strided else tensor.to_dense()


def evaluate(operator: Any, sample: Any, arguments: Any) -> Parts:
    first, positional, named = arguments
    # That function removes what is arbitrary, such as the signs of singular vectors.
    result = sample.output_process_fn_grad(operator(first, *positional, **named))
    outputs = [torch.tensor(result)] if isinstance(result, (int, float, complex)) else list(map(dense, tensors(result)))
    if operator.name in TIES:
        del outputs[1:]
    parts = {f"output {index}": output for index, output in enumerate(outputs)}

    inputs = [tensor for tensor in tensors(arguments) if tensor.requires_grad]
    generator = torch.Generator().manual_seed(0)
    terms = []
    for output in (output for output in outputs if output.requires_grad):
        real = torch.view_as_real(output.resolve_conj()) if output.is_complex() else output
        terms.append((real * torch.randn(real.shape, generator=generator).to(real)).sum())
    if inputs and terms:
        for index, gradient in enumerate(torch.autograd.grad(sum(terms), inputs, allow_unused=True)):
            parts[f"gradient {index}"] = torch.zeros(inputs[index].shape) if gradient is None else dense(gradient)
    # A gradient of zeros can be a tensor without values, whose arithmetic needs the parts of torch that are not loaded.
    return {name: part.detach().to("cpu", copy=True) for name, part in parts.items()}


def difference(found: Parts, wanted: Parts, tolerance: float) -> Optional[str]:
    if found.keys() != wanted.keys():
        return f"it gives {len(found)} outputs and gradients, not {len(wanted)}"
    for name, right in wanted.items():
        if found[name].shape != right.shape:
            return f"{name} has the shape {list(found[name].shape)}, not {list(right.shape)}"
        one, other = found[name].flatten(), right.flatten()
        wrong = one != other
        if right.is_floating_point() or right.is_complex():
            one, other = (part.to(torch.complex128 if right.is_complex() else torch.float64) for part in (one, other))
            # A result of fewer bits can be rounded the other way.
            allowed = max(tolerance, 2 * torch.finfo(right.dtype).eps) * other.abs().clamp(min=1)
            close = other.isfinite() & ((one - other).abs() <= allowed)
            wrong &= ~close & ~(one.isnan() & other.isnan())
        if wrong.any():
            at = int(wrong.nonzero()[0])
            return f"element {at} of {name} is {one[at].item():.7g}, not {other[at].item():.7g}"
    return None


class Sweep:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.samples: Counter[str] = collections.Counter()
        self.left_out: Dict[str, Set[str]] = collections.defaultdict(set)

    def leaves_out(self, operator: Any, reasons: Dict[str, str]) -> bool:
        """Notes the reason. A pattern names an operator with all its variants, or one variant."""
        for reason, pattern in reasons.items():
            for name in (operator.name, full_name(operator)):
                if re.fullmatch(pattern, name):
                    self.left_out[reason].add(name)
                    return True
        return False

    def fault_in_sample(self, operator: Any, sample: Any, tolerance: float) -> Optional[str]:
        # Detached, since one of a sample's tensors can be computed from another.
        arguments = copy((sample.input, sample.args, sample.kwargs), lambda tensor: tensor)
        # Before the device runs, since some operators write to their arguments.
        same = copy(arguments, lambda tensor: tensor.to("cpu", copy=True))
        if "device" in same[2]:
            same[2]["device"] = "cpu"
        wider = copy(same, lambda tensor: tensor.to(WIDER.get(tensor.dtype, tensor.dtype), copy=True))
        try:
            wanted = evaluate(operator, sample, same)
        except Exception:
            self.samples["the CPU refuses"] += 1
            return None
        fault = difference(evaluate(operator, sample, arguments), wanted, tolerance)
        if fault and self.is_sensitive(operator, sample, wider, wanted, tolerance):
            self.samples["depend on rounding"] += 1
            return None
        self.samples["differ" if fault else "agree"] += 1
        return fault

    @staticmethod
    def is_sensitive(operator: Any, sample: Any, wider: Any, wanted: Parts, tolerance: float) -> bool:
        """Whether the CPU's own result uses up a good share of the tolerance, measured against double precision."""
        try:
            return difference(evaluate(operator, sample, wider), wanted, tolerance / 4) is not None
        except Exception:
            return False

    def fault_in(self, operator: Any) -> Optional[str]:
        sides = ("cpu", self.device.type)
        for dtype, tolerance in TOLERANCES.items():
            if not all(operator.supports_dtype(dtype, side) for side in sides):
                continue
            if self.leaves_out(operator, LEFT_OUT_FOR.get(dtype, {})):
                continue
            backwards = all(dtype in operator.supported_backward_dtypes(side) for side in sides)
            torch.manual_seed(0)
            random.seed(0)
            try:
                samples = operator.sample_inputs(str(self.device), dtype, backwards and operator.supports_autograd)
                for number, sample in enumerate(samples):
                    if fault := self.fault_in_sample(operator, sample, tolerance):
                        return f"in sample {number} for {dtype}, {fault}"
            except ImportError:
                self.left_out["this Python lacks a package for some samples"].add(operator.name)
            except Exception as problem:
                if not LIMIT.search(str(problem)):
                    return f"for {dtype}, {one_line(problem)}"
                self.left_out["this build or card refuses some samples"].add(operator.name)
        return None

    def run(self, operators: List[Any]) -> None:
        agreeing = 0
        for operator in operators:
            if self.leaves_out(operator, LEFT_OUT):
                continue
            name = full_name(operator)
            print("begin", name, flush=True)
            before = self.samples["agree"]
            if fault := self.fault_in(operator):
                print("failed", name, fault, flush=True)
                # After an illegal access or a failed assertion this raises, as every later operator would.
                torch.ones(1, device=self.device).cpu()
            elif self.samples["agree"] > before:
                agreeing += 1
            else:
                self.left_out["no sample can be compared"].add(name)

        agree = self.samples["agree"]
        print("passed" if agree else "not-run", "samples", f"{agree} samples agree, and {agreeing} operators wholly")
        omitted = [f"{self.samples[why]} samples that {why}" for why in ("the CPU refuses", "depend on rounding")]
        omitted += [f"{reason}: {' '.join(sorted(names))}" for reason, names in self.left_out.items()]
        print("not-run left-out", "; ".join(omitted), flush=True)


def main(device: Device, names: List[str]) -> None:
    warnings.simplefilter("ignore")
    # The samples are tiny. On a node whose cores are busy, threads spend most of their time waiting for each other.
    torch.set_num_threads(1)
    prepare(device)
    try:
        operators = load_operators()
    except Exception as problem:
        print("not-run samples this torch's operator samples cannot be loaded:", one_line(problem))
        return
    Sweep(device).run([operator for operator in operators if operator.name in names or not names])


if __name__ == "__main__":
    main(torch.device(sys.argv[1]), sys.argv[2:])
