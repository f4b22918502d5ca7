"""Building with a CUDA, GCC and Python that the site provides. The provisioned ones play the site's."""

import json
import shutil
import subprocess
import zipfile

import pytest
from support import stages_of


def install_like_debian(toolkit, root):
    """Scatters a toolkit over usr/ as Debian's packages do, among other people's headers."""
    places = {"bin": "usr/bin", "include": "usr/include", "lib64": "usr/lib/x86_64-linux-gnu"}
    for folder, place in places.items():
        (root / place).mkdir(parents=True)
        for entry in (toolkit / folder).iterdir():
            (root / place / entry.name).symlink_to(entry)
    private = root / "usr/lib/nvidia-cuda-toolkit"
    (private / "bin").mkdir(parents=True)
    for name in ("bin/nvcc", "bin/crt", "nvvm/bin/cicc"):
        (private / "bin" / (toolkit / name).name).symlink_to(toolkit / name)
    (private / "libdevice").symlink_to(toolkit / "nvvm/libdevice")
    (root / "usr/include/stdio.h").write_text("#error the system's headers must not be used\n")


def test_tools_that_fit_are_adopted(pebble, prefix):
    compiler = prefix("gcc-9.5") / "bin/x86_64-conda-linux-gnu-g++"
    modules = {"CUDA_HOME": prefix("cuda-11.2"), "CXX": compiler, "CONDA_PREFIX": prefix("python-3.8")}
    plan = pebble.json("build", "--recipe", "pebble", "--dry-run", LD_LIBRARY_PATH="/some/module", **modules)
    assert all("the site's" in plan["reasons"][tool] for tool in ("cuda", "gcc", "python"))
    assert (plan["python"], plan["env"]["CXX"]) == ("3.8", str(compiler))
    assert "/some/module" not in json.dumps(plan["env"])


def test_a_wrapper_of_nvcc_stands_for_the_toolkit_behind_it(pebble, prefix):
    toolkit = prefix("cuda-11.2")
    wrapper = pebble.write("wrappers/bin/nvcc", f'#!/bin/sh\nexec {toolkit}/bin/nvcc "$@"\n')
    wrapper.chmod(0o755)
    dry_run = ("build", "--recipe", "pebble", "--dry-run")
    for plan in (pebble.json(*dry_run, PATH=f"{wrapper.parent}:/usr/bin"), pebble.json(*dry_run, "--cuda", wrapper)):
        assert plan["reasons"]["cuda"].endswith(f"the site's, at {toolkit}")
        assert plan["env"]["CUDA_HOME"] == str(toolkit)


@pytest.mark.parametrize("script", ["#!/gone/sh\n", "#!/bin/sh\nexit 1\n", "no program"])
def test_broken_tools_on_the_path_are_passed_over(pebble, script):
    for name in ("nvcc", "g++", "python3"):
        pebble.write(f"broken/bin/{name}", script).chmod(0o755)
    path = f"{pebble.folder}/broken/bin"
    reasons = pebble.json("build", "--recipe", "pebble", "--dry-run", PATH=path)["reasons"]
    assert all("provisioned" in reasons[tool] for tool in ("cuda", "gcc", "python"))


@pytest.mark.parametrize(("name", "mode"), [("deploy", 0o755), ("nvcc", 0o644)])
def test_another_file_given_as_cuda_is_refused_and_not_run(pebble, name, mode):
    script = pebble.write(f"scripts/bin/{name}", '#!/bin/sh\n: >"$0.ran"\n')
    script.chmod(mode)
    refused = pebble.run("build", "--recipe", "pebble", "--dry-run", "--cuda", script, expect=2)
    assert "is neither a version nor a CUDA installation" in refused.stderr
    assert list(script.parent.iterdir()) == [script]


def test_builds_with_debians_layout_and_a_bare_venv(pebble, prefix):
    root = pebble.folder / "debian"
    install_like_debian(prefix("cuda-11.2"), root)
    venv = pebble.folder / "venv"
    subprocess.run([prefix("python-3.8") / "bin/python", "-m", "venv", venv], check=True)
    gcc = prefix("gcc-9.5") / "bin/x86_64-conda-linux-gnu-gcc"

    options = ["--recipe", "pebble", "--arch", "sm_37+PTX 3.5", "--cuda", root / "usr", "--gcc", gcc, "--python", venv]
    try:
        pebble.run("build", *options)
        assert pebble.wheel.name == "pebble-1.0+cu112.sm35.sm37ptx-cp38-cp38-linux_x86_64.whl"
        archive = zipfile.ZipFile(pebble.wheel)
        manifest = json.loads(archive.read("pebble-1.0+cu112.sm35.sm37ptx.dist-info/legacy-torch.json"))
        assert {entry["name"] for entry in manifest["inputs"] if entry["part_of"] == "site"} == {
            "cuda",
            "gcc",
            "python",
        }

        # The site's libraries are used where they are.
        assert pebble.json("install", pebble.wheel, "--offline", "--python", venv)["runtime_set"] == [
            str(prefix("cuda-11.2") / "lib64")
        ]

        pebble.wheel.unlink()
        shutil.rmtree(root / "usr/include")
        gone = pebble.run("resume", expect=1)
        assert "has gone since this build was planned" in gone.stderr
        assert stages_of(gone) == []
    finally:
        for view in (pebble.home / "toolchains").glob("site-cuda-*"):
            shutil.rmtree(view) if view.is_dir() else view.unlink()


def test_a_local_folder_is_copied_and_a_change_in_it_is_noticed(pebble):
    shutil.copytree(pebble.folder / "git/tiny", pebble.repository / "third_party/tiny")
    before = sorted(pebble.repository.rglob("*"))
    pebble.build("--source", pebble.repository, "--rehearse")
    assert sorted(pebble.repository.rglob("*")) == before

    (pebble.repository / "csrc/kernel.cu").write_text("__global__ void broken() { nonsense; }\n")
    result = pebble.build("--source", pebble.repository, "--rehearse", expect=1)
    assert "because of a change in source pebble" in result.stderr
    assert "(unknown)" in result.stderr
    assert 'identifier "nonsense" is undefined' in result.stderr
