"""Failures provoked with real tools get the right cause, and the right remedy or none."""

import json
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import FIXTURE, proc_text, stages_of

# The test environment has GCC 12, CMake 4 and the nvcc of CUDA 12.
WRONG = Path(sys.prefix) / "bin"
GCC_12 = WRONG / "x86_64-conda-linux-gnu-g++"
KERNEL = FIXTURE / "project/csrc/kernel.cu"


def explain_failure_of(user, *command, **options):
    failed = subprocess.run(
        command, cwd=user.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False, **options
    )
    assert failed.returncode != 0
    return user.json("explain", "-", given=failed.stdout)


def adaptations(pebble):
    return [entry["remedy"] for entry in json.loads((pebble.build_folder / "journal.json").read_text())["adaptations"]]


def test_nvcc_11_with_gcc_12(pebble):
    pebble.recipe(environment={"CUDAHOSTCXX": str(GCC_12), "CMAKE_CUDA_COMPILER": "${cuda}/bin/nvcc"})
    errors = pebble.build(expect=1).stderr
    assert "(host-compiler-too-new)" in errors
    assert "unsupported GNU version" in errors
    assert f"legacy-torch resume {pebble.build_folder.name}" in errors
    assert adaptations(pebble) == []

    report = (pebble.build_folder / "failure.md").read_text()
    assert report.startswith("# host-compiler-too-new in the stage configure")
    assert str(pebble.home) not in report
    assert pebble.json("explain", pebble.build_folder / "build.log")["class"] == "host-compiler-too-new"


def test_nvcc_12_with_sm_35(user):
    found = explain_failure_of(
        user, WRONG / "nvcc", "-ccbin", GCC_12, "-gencode", "arch=compute_35,code=sm_35", "-c", KERNEL
    )
    assert found["class"] == "unsupported-gpu-arch"


def test_cmake_4(user):
    user.write("old/CMakeLists.txt", "cmake_minimum_required(VERSION 3.1)\nproject(old NONE)\n")
    found = explain_failure_of(user, WRONG / "cmake", "-S", "old", "-B", "build")
    assert (found["class"], found["line"]) == ("cmake-too-new", 2)


def test_a_compiler_that_runs_out_of_memory(user):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20))

    source = user.write("big.cpp", '#include <bits/stdc++.h>\nstd::regex pattern("a");\n')
    assert explain_failure_of(user, GCC_12, "-O2", "-c", source, preexec_fn=limit)["class"] == "out-of-memory"


def test_a_killed_compiler_halves_the_jobs_and_the_manifest_says_so(pebble):
    pebble.close_gate()
    process = pebble.start_build("--jobs", "4")
    pebble.kill_compiler_at_gate(open_gate=True)
    assert "going on with --jobs 2" in pebble.finish(process).stderr
    manifest = zipfile.ZipFile(pebble.wheel).read("pebble-1.0+cu112.sm35.dist-info/legacy-torch.json")
    assert json.loads(manifest)["adaptations"] == ["fewer-jobs after out-of-memory"]


def test_repeated_kills_without_memory_pressure_stop_the_build(pebble):
    pebble.close_gate()
    process = pebble.start_build("--jobs", "8", "--memory", "64G")
    pebble.kill_compiler_at_gate(other_than=pebble.kill_compiler_at_gate())
    assert "Leave the login node" in pebble.finish(process, expect=1).stderr


def test_a_memory_budget_holds_back_the_other_units(pebble):
    pebble.close_gate(canaries=None)
    process = pebble.start_build("--jobs", "4", "--memory", "300M")
    pebble.compiler_at_gate()
    compilers = [pid for pid in pebble.leftovers() if proc_text(pid, "comm") in ("cc1plus\n", "nvcc\n")]
    assert len(compilers) == 1
    process.terminate()
    pebble.finish(process, expect=143)


def with_tmpfs(folder, options):
    """A wrapper under which the folder is a file system of its own, seen by nobody else."""
    folder.mkdir(exist_ok=True)
    wrapper = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o "$1" none "$0" && shift && exec "$@"', folder, options]
    if subprocess.run([*wrapper, "true"], check=False).returncode != 0:
        pytest.skip("this machine allows no user namespaces")
    return wrapper


def test_a_full_temporary_folder_is_swapped_for_another(pebble):
    small = pebble.folder / "small"
    pebble.recipe(environment={"TMPDIR": str(small)})
    result = pebble.build("--rehearse", wrapper=with_tmpfs(small, "size=64k"), SCRATCH=pebble.folder)
    assert f"temporary files in {pebble.folder}" in result.stderr
    assert adaptations(pebble) == ["other-temporary-folder"]


@pytest.mark.parametrize(
    ("options", "complaint"), [("size=1m", "and the build needs"), ("noexec", "forbids execution")]
)
def test_an_unfit_home_is_refused_before_anything_starts(user, options, complaint):
    del user.environment["LEGACY_TORCH_FREE_DISK"]
    result = user.run("build", "--arch", "3.5", "--offline", wrapper=with_tmpfs(user.home, options), expect=1)
    assert complaint in result.stderr
    assert "export LEGACY_TORCH_HOME=" in result.stderr
    assert stages_of(result) == []


def test_a_missing_python_module(pebble, prefix):
    # The interpreter alone, with setuptools and wheel but no PyYAML, and a recipe that does not ask for it.
    venv = pebble.folder / "venv"
    subprocess.run([prefix("python-3.8") / "bin/python", "-m", "venv", venv], check=True)
    pebble.recipe(python_modules=None)
    errors = pebble.run("build", "--recipe", "pebble", "--python", venv, expect=1).stderr
    assert "(python-module-missing)" in errors
    assert "No module named 'yaml'" in errors


def test_a_configure_that_falls_back_to_the_cpu(pebble):
    pebble.recipe(environment={"CUDACXX": "/nonexistent/nvcc"})
    result = pebble.build(expect=1)
    assert "fell back to a build without CUDA" in result.stderr
    assert stages_of(result)[-1] == "configure"
    assert (pebble.build_folder / "failure.md").read_text().startswith("# cpu-only-build")


def test_a_configure_that_ignores_the_architecture(pebble):
    pebble.recipe(environment={"TORCH_CUDA_ARCH_LIST": "5.0"})
    assert "chose GPU code for sm_50, and the plan is for sm_35" in pebble.build(expect=1).stderr


def test_a_library_that_the_linker_will_not_find_stops_the_build_before_it_compiles(pebble):
    link = {"file": "CMakeLists.txt", "find": "${SLEEF_LIBRARY})", "with": "sleef)", "count": 1}
    pebble.recipe(replacements=[link])
    result = pebble.build(expect=1)
    assert "cannot find -lsleef" in result.stderr
    assert stages_of(result)[-1] == "configure"


def test_a_library_of_this_machine_that_no_wheel_could_have_stops_the_build_before_it_compiles(pebble):
    library = pebble.folder / "libcudart.so"
    subprocess.run(
        [GCC_12, "-shared", "-Wl,-soname,libcudart.so.13", "-x", "c++", "/dev/null", "-o", library], check=True
    )
    link = {"file": "CMakeLists.txt", "find": "$ENV{CUDA_HOME}/lib64/libcudart.so", "with": str(library), "count": 1}
    pebble.recipe(replacements=[link])
    result = pebble.build(expect=1)
    assert f"links to {library} needs libcudart.so.13, which no toolchain of the plan has" in result.stderr
    assert stages_of(result)[-1] == "configure"


def test_a_feature_is_dropped_only_if_it_is_optional(pebble):
    pebble.write("gate.h", "#include <config.h>\n#ifdef USE_NCCL\n#error NCCL does not link\n#endif\n")
    rules = {"classes": {"nccl-build": {"specific": "#error NCCL does not link"}}}
    pebble.write("site/legacy-torch/data/failures.yaml", json.dumps(rules))
    environment = {"PEBBLE_GATE": str(pebble.gate)}

    pebble.recipe(environment=environment)
    assert "(nccl-build)" in pebble.build(expect=1).stderr
    assert pebble.units("failed") == ["gate.cpp"]

    pebble.recipe(environment=environment, features={"nccl": {"optional": True}})
    assert "WITHOUT nccl" in pebble.build().stderr
    assert stages_of(pebble.build()) == []


def test_a_wheel_that_fails_a_check_is_not_handed_out(pebble):
    pebble.recipe(replacements=[{"file": "csrc/answer.cpp", "find": "+ 2", "with": "- 2", "count": 1}])
    assert "the answer is 38" in pebble.build(expect=1).stderr
    assert pebble.json("status")["builds"][0]["wheels"] == []
