"""Building with a CUDA, GCC and Python that the site provides. The provisioned ones play the site's."""

import json
import shutil
import subprocess
import zipfile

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
