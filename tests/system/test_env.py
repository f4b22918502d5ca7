"""`env`: in a real shell, and as a modulefile in the real Environment Modules and Lmod."""

import os
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from cluster import AWKWARD, module_system
from support import require_tool

SETUP = """
import os, subprocess
from pathlib import Path
import pebble
from setuptools import Extension, setup

# As torch.utils.cpp_extension does it.
cuda, arch = os.environ["CUDA_HOME"], os.environ["TORCH_CUDA_ARCH_LIST"].replace(".", "")
subprocess.check_call(["ninja", "--version"])
nvcc = [f"{cuda}/bin/nvcc", "-ccbin", os.environ["CC"], f"-arch=sm_{arch}"]
subprocess.check_call([*nvcc, "-Xcompiler=-fPIC", "-c", "k.cu"])
folders = [f"{cuda}/lib64", str(Path(pebble.__file__).parent / "lib")]
module = Extension("gravel", ["m.cpp"], extra_objects=["k.o"], libraries=["cudart", "pebble_cpu"], library_dirs=folders)
setup(name="gravel", version="1", ext_modules=[module])
"""
KERNEL = """
__global__ void twice(float* values) { values[threadIdx.x] *= 2; }
int compilers() { return __CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 100 + __GNUC__; }
"""
MODULE = """
#include <Python.h>
extern "C" int pebble_answer();
int compilers();
PyMODINIT_FUNC PyInit_gravel() {
  static PyModuleDef definition{PyModuleDef_HEAD_INIT, "gravel", nullptr, -1};
  PyObject* module = PyModule_Create(&definition);
  PyModule_AddObject(module, "facts", Py_BuildValue("iii", pebble_answer(), compilers(), __GNUC__));
  return module;
}
"""


@pytest.fixture
def colleague(user, toolchains):
    """Has neither the build folder nor the recipe."""
    user.share_toolchains(toolchains)
    return user


@pytest.fixture
def make_venv(colleague, built, prefix):
    def make(name, python=None):
        folder = colleague.folder / name
        subprocess.run(
            [python or prefix("python-3.8") / "bin/python", "-m", "venv", "--without-pip", folder], check=True
        )
        zipfile.ZipFile(built.wheel).extractall(next(folder.glob("lib/*/site-packages")))
        return folder

    return make


def bash(user, script, *arguments):
    command = ["bash", "-c", script, "bash", *arguments]
    result = subprocess.run(command, cwd=user.folder, env=user.environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def variables_after(user, script, *arguments):
    return dict(item.split("=", 1) for item in bash(user, f"{script} && env -0", *arguments).split("\0")[:-1])


def test_an_extension_builds_with_pip_and_runs_without_the_tools(colleague, built, prefix):
    venv = colleague.folder / "venv"
    # The interpreter's own pip, setuptools and wheel serve it.
    command = [prefix("python-3.8") / "bin/python", "-m", "venv", "--without-pip", "--system-site-packages", venv]
    subprocess.run(command, check=True)
    colleague.run("install", built.wheel, "--offline", VIRTUAL_ENV=venv)
    for name, text in {"setup.py": SETUP, "k.cu": KERNEL, "m.cpp": MODULE}.items():
        colleague.write(f"gravel/{name}", text)

    settings = colleague.run("env", "--offline", VIRTUAL_ENV=venv).stdout
    bash(colleague, 'eval "$1" && python -m pip install --no-index --no-build-isolation ./gravel', settings)
    assert bash(colleague, "venv/bin/python -c 'import pebble, gravel; print(gravel.facts)'") == "(42, 11209, 9)\n"
    listing = bash(colleague, 'eval "$1" && cuobjdump --list-elf venv/lib/*/site-packages/gravel*.so', settings)
    assert "sm_35" in listing


def test_the_shell_gets_every_value_as_text(colleague, make_venv, prefix):
    venv = make_venv(AWKWARD)
    answer = colleague.json("env", "--offline", "--python", venv)
    cuda, tools = prefix("cuda-11.2").name, prefix("build-tools").name
    shelf = colleague.home / "toolchains"
    assert answer["env"]["PATH"] == f"{venv}/bin:{shelf}/{cuda}/bin:/usr/bin:/bin:{shelf}/{tools}/bin"
    assert (answer["env"]["VIRTUAL_ENV"], answer["env"]["TORCH_CUDA_ARCH_LIST"]) == (str(venv), "3.5")
    assert answer["env"].items() <= variables_after(colleague, 'set -u && eval "$1"', answer["text"]).items()


@pytest.mark.parametrize(("system", "language"), [("modules", "tcl"), ("lmod", "tcl"), ("lmod", "lua")])
def test_a_modulefile_loads_unloads_and_excludes_its_other_versions(colleague, make_venv, system, language):
    start = f"source {module_system(system)}/init/bash && module use $PWD/modules"
    colleague.write("modules/driver/470", "#%Module\nsetenv DRIVER 470\n")
    awkward = AWKWARD if language == "lua" else re.sub(r'["\\é]', "", AWKWARD)
    expected = {}
    for version, name in {"1": awkward, "2": "plain"}.items():
        arguments = ("--python", make_venv(name), "--modulefile", language, "--load", "driver/470")
        answer = colleague.json("env", "--offline", *arguments)
        colleague.write(f"modules/ai/pebble/{version}{'.lua' if language == 'lua' else ''}", answer["text"])
        expected[version] = answer["env"] | {"DRIVER": "470"}
        del expected[version]["PATH"]

    loaded = variables_after(colleague, f"{start} && module load ai/pebble/1")
    assert expected["1"].items() <= loaded.items()
    assert loaded["PATH"].startswith(f"{colleague.folder / awkward}/bin:{loaded['CUDA_HOME']}/bin:")
    assert not (colleague.folder / "made").exists()

    unloaded = variables_after(colleague, f"{start} && module load ai/pebble/1 && module unload ai/pebble")
    assert expected["1"].keys().isdisjoint(unloaded)
    assert unloaded["PATH"] == variables_after(colleague, start)["PATH"]

    # Lmod swaps, and Environment Modules refuses.
    both = variables_after(colleague, f"{start} && module load ai/pebble/1 && {{ module load ai/pebble/2; true; }}")
    assert both["LOADEDMODULES"].count("pebble") == 1


def test_without_tools_nothing_is_provisioned(user, make_venv):
    venv = make_venv("venv")
    empty = user.folder / "empty"
    changed = user.json("env", "--python", venv, "--no-tools", LEGACY_TORCH_HOME=empty)["env"]
    assert changed == {"PATH": f"{venv}/bin:/usr/bin:/bin", "VIRTUAL_ENV": str(venv)}
    assert not empty.exists()


def test_the_sites_tools_are_taken_where_they_fit(colleague, make_venv, prefix):
    venv = make_venv("venv")
    (venv / "bin/ninja").touch()
    cuda, cxx = prefix("cuda-11.2"), prefix("gcc-9.5") / "bin/x86_64-conda-linux-gnu-g++"
    for site in ({"CUDA_HOME": cuda, "CXX": cxx}, {"LEGACY_TORCH_CUDA": cuda, "LEGACY_TORCH_GCC": cxx}):
        changed = colleague.json("env", "--offline", VIRTUAL_ENV=venv, LEGACY_TORCH_HOME="empty", **site)["env"]
        assert (changed["CUDA_HOME"], changed["CXX"]) == (str(cuda), str(cxx))


def test_debians_python_headers_are_found_by_another_compiler(colleague, make_venv):
    require_tool(list(Path("/usr/include").glob("*-linux-gnu/python3*/pyconfig.h")), "Debian's python3-dev")
    settings = colleague.run("env", "--offline", "--python", make_venv("venv", "/usr/bin/python3")).stdout
    include = "$(python -c 'import sysconfig; print(sysconfig.get_path(\"include\"))')"
    bash(colleague, f'eval "$1" && echo "#include <Python.h>" | "$CC" -I{include} -xc -fsyntax-only -', settings)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (("--cuda", "12.1"), 3, "needs CUDA 11, not 12.1"),
        (("--gcc", "12"), 3, "CUDA 11.2 needs GCC"),
        (("--modulefile", "csh"), 2, "must be tcl or lua"),
        (("--modulefile", "tcl", "--load", 'a"b'), 2, "cannot safely hold"),
        (("--load", "a\x1bb"), 2, "control character"),
    ],
)
def test_what_cannot_work_is_refused(colleague, make_venv, arguments, code, message):
    result = colleague.run("env", "--offline", "--python", make_venv("venv"), *arguments, expect=code)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_folder_that_no_search_path_can_hold_is_refused(colleague, make_venv):
    moved = make_venv("venv").rename(colleague.folder / f"a{os.pathsep}b")
    assert "has a colon" in colleague.run("env", "--no-tools", "--python", moved, expect=2).stderr


def test_an_environment_without_our_wheel_is_refused(user, prefix):
    assert "has no wheel that legacy-torch built" in user.run("env", "--python", prefix("python-3.8"), expect=2).stderr
    assert "there is no Python at nowhere" in user.run("env", "--python", "nowhere", expect=2).stderr
