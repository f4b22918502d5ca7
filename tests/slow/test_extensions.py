"""CUDA extensions against the torch wheel that REAL_WHEEL names, in a home that did not build it.

The toolchains are those of REAL_HOME, or else the tests' own. The kernels are compiled, linked and loaded. They are
launched only if there is a GPU.
"""

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import User

WHEEL = os.environ.get("REAL_WHEEL")
pytestmark = pytest.mark.skipif(not WHEEL, reason="REAL_WHEEL is not set")

KERNEL = """
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>

__global__ void double_each(float* values) { values[threadIdx.x] *= 2; }

at::Tensor twice(const at::Tensor& values) {
  if (!values.is_cuda()) return values * 2;
  auto result = values.clone();
  double_each<<<1, result.numel(), 0, at::cuda::getCurrentCUDAStream()>>>(result.data_ptr<float>());
  return result;
}
"""
BINDING = """
#include <torch/extension.h>
at::Tensor twice(const at::Tensor& values);
PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("twice", twice); }
"""
SETUP = """
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
module = CUDAExtension("twice", ["binding.cpp", "kernel.cu"])
setup(name="twice", version="1.0", ext_modules=[module], cmdclass={"build_ext": BuildExtension})
"""
LOAD = """
from torch.utils.cpp_extension import load
twice = load("twice", ["x/binding.cpp", "x/kernel.cu"])
"""
USE = """
import torch
{}
values = torch.arange(3.0, device="cuda" if torch.cuda.is_available() else "cpu")
assert twice.twice(values).tolist() == [0, 2, 4]
print(twice.__file__)
"""


@pytest.fixture(scope="module")
def researcher(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("researcher"))
    user.patience = 3600
    # The package clients' own settings, for the toolchains and the wheel's requirements.
    user.environment = {**os.environ, "LEGACY_TORCH_HOME": str(user.home)}
    toolchains = Path(os.environ.get("REAL_HOME") or os.environ["TEST_TOOLCHAIN_HOME"]).resolve() / "toolchains"
    user.share_toolchains(toolchains)
    with zipfile.ZipFile(WHEEL) as wheel:
        (name,) = (name for name in wheel.namelist() if name.endswith(".dist-info/legacy-torch.json"))
        user.manifest = json.loads(wheel.read(name))
    pythons = list(toolchains.glob(f"python-{user.manifest['python']}-*/bin/python"))
    if not pythons:
        pytest.skip(f"{toolchains} has no Python {user.manifest['python']}; ci/test provisions 3.8")
    subprocess.run([pythons[0], "-m", "venv", user.folder / "venv"], check=True)
    subprocess.run([user.folder / "venv/bin/pip", "install", "wheel"], check=True)
    user.run("install", Path(WHEEL).resolve(), "--python", "venv")
    for name, text in {"kernel.cu": KERNEL, "binding.cpp": BINDING, "setup.py": SETUP}.items():
        user.write(f"x/{name}", text)
    user.settings = user.run("env", "--python", "venv").stdout
    return user


def with_settings(user, *command):
    argv = ["bash", "-c", 'eval "$0" && exec "$@"', user.settings, *command]
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(user.folder)}
    result = subprocess.run(argv, cwd=user.folder, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def check(user, getting):
    library = with_settings(user, "python", "-c", USE.format(getting)).splitlines()[-1]
    found = re.findall(r"sm_(\d+)", with_settings(user, "cuobjdump", "--list-elf", library))
    assert set(found) == set(re.findall(r"\d+", user.manifest["archs"].replace(".", "")))


def test_pip_install_without_build_isolation(researcher):
    with_settings(researcher, "pip", "install", "--no-index", "--no-build-isolation", "./x")
    check(researcher, "import twice")


def test_cpp_extension_load(researcher):
    check(researcher, LOAD)


def test_build_with_a_folder_takes_torch_from_the_cache(researcher):
    cache = ["--cache", researcher.folder / "cache"]
    researcher.run("cache", "publish", Path(WHEEL).resolve(), *cache)
    manifest = researcher.manifest
    target = ["--recipe", manifest["recipe"], "--arch", manifest["archs"], "--python", manifest["python"]]
    torch, _ = researcher.json("build", *target, "--with", "./x", *cache)["wheels"]
    assert not list(researcher.home.glob("builds/torch-*/units.tsv"))

    with_settings(researcher, "pip", "uninstall", "--yes", "twice")
    researcher.run("install", torch, "--python", "venv", "--with", "twice")
    check(researcher, "import twice")
