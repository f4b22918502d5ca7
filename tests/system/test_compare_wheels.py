"""`ci/compare-wheels` finds each kind of difference, between stand-ins for torch in real environments."""

import runpy
import shutil
import subprocess
import venv
from types import SimpleNamespace

import pytest
from support import CHECKOUT

SCRIPT = SimpleNamespace(**runpy.run_path(str(CHECKOUT / "ci/compare-wheels")))
DISPATCHER = """
class Schema(str):
    name = property(lambda self: self.partition(".")[0])
    overload_name = property(lambda self: self.partition(".")[2])

class _C:
    _jit_get_all_schemas = lambda: list(map(Schema, KERNELS))
    _jit_get_schemas_for_operator = lambda name: [one for one in _C._jit_get_all_schemas() if one.name == name]
    _dispatch_dump = lambda name: "".join(f"{key}: registered at ops.cpp:1\\n" for key in KERNELS[name])
"""
KERNELS = {"add.Tensor": ["CPU", "CUDA"], "add.int": []}


@pytest.fixture
def python_with(tmp_path_factory):
    def make(kernels=KERNELS, library=None, **constants):
        folder = tmp_path_factory.mktemp("environment")
        venv.create(folder, system_site_packages=True, symlinks=True)
        package = next(folder.glob("lib/python*/site-packages")) / "torch"
        (package / "lib").mkdir(parents=True)
        assignments = "".join(f"{name} = {value!r}\n" for name, value in {"KERNELS": kernels, **constants}.items())
        (package / "__init__.py").write_text(assignments + DISPATCHER)
        if library:
            command = ["x86_64-conda-linux-gnu-gcc", "-shared", "-fPIC", "-xc", "-", "-o", package / "lib/libtorch.so"]
            subprocess.run(command, input=library, text=True, check=True)
        return str(folder / "bin/python")

    return make


@pytest.mark.parametrize(
    ("kernels", "finding"),
    [
        ({"add.Tensor": ["CPU", "CUDA"]}, "2 operators: 1 differ\n  lost: add.int"),
        ({"add.Tensor": ["CPU"], "add.int": []}, "2 kernels: 1 differ\n  lost: add.Tensor for CUDA"),
        (dict(reversed(KERNELS.items())), "1 orders of overloads: 1 differ\n  add"),
    ],
)
def test_operators_differ_by_schema_kernel_or_order(python_with, capsys, kernels, finding):
    plain = python_with()
    assert SCRIPT.same_operators(plain, plain)
    assert not SCRIPT.same_operators(plain, python_with(kernels))
    assert finding in capsys.readouterr().out


def test_only_strong_exported_symbols_count(python_with, tmp_path, monkeypatch):
    (tmp_path / "nm").symlink_to(shutil.which("x86_64-conda-linux-gnu-nm"))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    library = """
        void function(void) {}
        int data = 1, zeroed;
        const int constant = 1;
        __attribute__((weak)) void weak(void) {}
        __attribute__((visibility("hidden"))) void hidden(void) {}
    """
    symbols = {name for name in SCRIPT.strong_symbols(python_with(library=library)) if not name.startswith("_")}
    assert symbols == {f"{name} in libtorch.so" for name in ("function", "data", "zeroed", "constant")}


def test_a_new_symbol_is_a_difference(capsys):
    assert not SCRIPT.same_sets("symbols", {"old"}, {"old", "leaked"})
    assert "new: leaked" in capsys.readouterr().out


def test_finding_nothing_on_either_side_is_no_pass(capsys):
    assert not SCRIPT.same_sets("symbols", set(), set())
    assert "no symbols found" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        ("pass", "pass", True),
        ("fail", "fail", True),
        ("skip", "skip", True),
        ("pass", "fail", False),
        ("skip", "fail", False),
        ("pass", "skip", False),
        ("pass", "absent", False),
        ("absent", "fail", False),
    ],
)
def test_a_test_may_only_fail_or_be_skipped_as_it_is_with_the_plain_wheel(
    python_with, tmp_path, before, after, is_same
):
    (tmp_path / "test_torch.py").write_text(
        "import torch, unittest\n"
        "class TestTorch(unittest.TestCase):\n"
        "    def test_always(self): self.assertTrue(torch.KERNELS)\n"
        "    @unittest.skipIf(torch.OUTCOME == 'skip', 'not compiled')\n"
        "    def test_varies(self): self.assertEqual(torch.OUTCOME, 'pass')\n"
        "    if torch.OUTCOME == 'absent': del test_varies\n"
    )
    plain, tuned = python_with(OUTCOME=before), python_with(OUTCOME=after)
    assert SCRIPT.no_new_failures(plain, tuned, tmp_path, "test_torch.py") == is_same


def test_a_file_in_which_no_test_passes_is_no_pass(python_with, tmp_path):
    (tmp_path / "test_nn.py").write_text("class TestNN:\n    def test_import(self): import missing\n")
    python = python_with()
    with pytest.raises(SystemExit, match=r"no test in test_nn\.py passed"):
        SCRIPT.no_new_failures(python, python, tmp_path, "test_nn.py")
