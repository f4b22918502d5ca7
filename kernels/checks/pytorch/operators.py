"""PyTorch's own operator samples (OpInfo) give on the CPU what their NumPy references give, complex types included.

The samples come with every wheel. PyTorch's own test of them needs packages that a validating Python lacks, leaves out
most products, and in 2.6.0 skips the CPU.
"""

import collections
import contextlib
import importlib.abc
import importlib.util
import itertools
import os
import random
import re
import sys
import unittest.mock
import warnings
from typing import Any, Callable, Dict, Iterator, List, Optional

import numpy
import torch

NOT_RUN = 77
# The largest error, as a share of the expected value or of 1, whichever is larger.
TOLERANCES = {torch.float32: 1e-3, torch.complex64: 1e-3, torch.float64: 1e-7, torch.complex128: 1e-7}
# PyTorch's test harness imports these, and the samples do not use them. Those of torch need SymPy or setuptools.
UNUSED_PACKAGES = ("expecttest", "packaging", "yaml")
UNUSED_PARTS = (
    "torch._dynamo",
    "torch._inductor",
    "torch.fx.experimental.symbolic_shapes",
    "torch.utils.cpp_extension",
)
# The harness imports these where they are installed. SciPy would add references, so that the verdict would depend on
# the environment. Numba and Triton would open a GPU, and often do not support an old one.
HIDDEN = ("scipy", "numba", "triton")


def add_product(bias: Any, left: Any, right: Any, beta: complex = 1, alpha: complex = 1) -> Any:
    return beta * bias + alpha * (left @ right)


def cholesky(matrix: Any, upper: bool = False) -> Any:
    lower = numpy.linalg.cholesky(matrix)
    return lower.conj().swapaxes(-1, -2) if upper else lower


# What goes through BLAS and LAPACK, and has samples but no reference.
REFERENCES: Dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["dot", "mv", "mm", "bmm", "matmul"], numpy.matmul),
    **dict.fromkeys(["addmv", "addmm", "baddbmm"], add_product),
    "vdot": numpy.vdot,
    "inner": numpy.inner,
    "outer": numpy.outer,
    "linalg.cholesky": cholesky,
    "linalg.det": numpy.linalg.det,
    "linalg.inv": numpy.linalg.inv,
    "linalg.matrix_power": numpy.linalg.matrix_power,
    "linalg.multi_dot": numpy.linalg.multi_dot,
    "linalg.svdvals": lambda matrix: numpy.linalg.svd(matrix, compute_uv=False),
}
# Beginnings of names: two whose references give other shapes, two whose references need SciPy, and GPU operators.
LEFT_OUT = ("aminmax", "broadcast_shapes", "special.airy_ai", "special.spherical_bessel_j0", "jiterator_")


class Placeholders(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Answers the import of anything in those packages with a module that has every attribute."""

    def __init__(self, packages: List[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        unused = any(f"{name}.".startswith(f"{package}.") for package in self.packages)
        return importlib.util.spec_from_loader(name, self, is_package=True) if unused else None

    def create_module(self, spec: Any) -> Any:
        return unittest.mock.MagicMock(TestCase=unittest.TestCase, __name__=spec.name, __path__=[], __spec__=spec)

    def exec_module(self, module: Any) -> None:
        pass


def load_operators() -> Any:
    # An installed one stays real, since the user's other packages may compute with it.
    missing = [package for package in UNUSED_PACKAGES if not importlib.util.find_spec(package)]
    sys.meta_path.insert(0, Placeholders([*missing, *UNUSED_PARTS]))
    sys.modules.update(dict.fromkeys(HIDDEN))  # type: ignore[arg-type]
    # Where there is a GPU, the samples of 2.6 use this without importing it.
    with contextlib.suppress(ImportError):
        importlib.import_module("torch.utils._triton")
    # The harness parses the command line as it is imported.
    del sys.argv[1:]
    # What it prints would be flushed after the verdict, which must be the last line.
    with contextlib.redirect_stdout(None):
        return importlib.import_module("torch.testing._internal.common_methods_invocations").op_db


def full_name(operator: Any) -> str:
    return re.sub(r"[^\w.]", "_", ".".join(filter(None, [operator.name, operator.variant_test_name])))


def reference_of(operator: Any) -> Optional[Callable[..., Any]]:
    if operator.name.startswith(LEFT_OUT):
        return None
    if operator.name.startswith("fft.") and operator.ref:
        axis = "axes" if operator.name.endswith(("2", "n")) else "axis"
        return lambda *values, **named: operator.ref(*values, **{axis if k == "dim" else k: named[k] for k in named})
    if operator.name in ("std", "var") and operator.ref:
        # Where a sample does not say, torch's are the unbiased ones and NumPy's are not.
        return lambda values, **named: operator.ref(values, **{"ddof": 1, **named})
    return operator.ref or REFERENCES.get(operator.name)


def arrays(result: Any) -> List[Any]:
    if isinstance(result, (tuple, list)):
        return [array for part in result for array in arrays(part)]
    return [result.resolve_conj().resolve_neg().numpy() if torch.is_tensor(result) else numpy.asarray(result)]


def agree(found: List[Any], wanted: List[Any], tolerance: float) -> bool:
    return len(found) == len(wanted) and all(
        one.shape == other.shape and numpy.allclose(one, other, rtol=tolerance, atol=tolerance, equal_nan=True)
        for one, other in zip(found, wanted)
    )


def verdicts(operator: Any, reference: Callable[..., Any], dtype: Any) -> Iterator[bool]:
    torch.manual_seed(0)
    random.seed(0)
    numpy.random.seed(0)
    for sample in operator.sample_inputs("cpu", dtype):
        try:
            copy = sample.numpy()
            wanted = arrays(reference(copy.input, *copy.args, **copy.kwargs))
        except Exception:
            # NumPy lacks an option that the sample uses.
            continue
        yield agree(arrays(operator(sample.input, *sample.args, **sample.kwargs)), wanted, TOLERANCES[dtype])


def main() -> None:
    warnings.simplefilter("ignore")
    # The harness would open the first GPU, which may be busy or somebody else's.
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    try:
        operators = load_operators()
    except Exception as problem:
        print(f"this torch's operator samples cannot be loaded: {problem!r}")
        sys.exit(NOT_RUN)

    results: Dict[str, List[bool]] = collections.defaultdict(list)
    for operator, dtype in itertools.product(operators, TOLERANCES):
        reference = reference_of(operator)
        if reference and operator.supports_dtype(dtype, "cpu"):
            for verdict in verdicts(operator, reference, dtype):
                results[operator.name].append(verdict)

    total = sum(map(len, results.values()))
    wrong = {name: found.count(False) for name, found in results.items() if not all(found)}
    if wrong:
        sys.exit(f"{sum(wrong.values())} of {total} samples differ from NumPy, in {', '.join(sorted(wrong))}")
    if not results:
        print("no sample of this torch could be given to NumPy")
        sys.exit(NOT_RUN)
    print(f"{total} samples of {len(results)} operators agree with NumPy")


if __name__ == "__main__":
    main()
