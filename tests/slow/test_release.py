"""The release archive on a system as old as CentOS 7, and the program as a distribution would build it."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from caches import Publisher, call, make_venv, manifest_of
from support import CHECKOUT, locked_environment


class OldSystem:
    """A root folder with the glibc, libstdc++ and libgcc_s of CentOS 7, and certificates where Red Hat keeps them.

    It has no shell and no APT. `shared` is there too, under its own name.
    """

    ENTER = """#!/bin/sh
exec /usr/bin/unshare --map-root-user --mount /bin/sh -ec '
  for folder in /proc /dev {shared}; do
    /bin/mkdir -p "{root}$folder"
    /bin/mount --rbind "$folder" "{root}$folder"
  done
  exec /usr/bin/unshare --root="{root}" --wd="$PWD" "$@"' sh "{program}" "$@"
"""

    def __init__(self, folder, sysroot, release):
        self.root, self.shared = folder / "root", folder / "shared"
        shutil.copytree(sysroot / "lib64", self.root / "lib64", symlinks=True)
        assert (self.root / "lib64/libc-2.17.so").exists()
        for name in ("libstdc++.so.6", "libgcc_s.so.1"):
            shutil.copy(locked_environment("gcc-4.8-runtime") / "lib" / name, self.root / "lib64")
        shutil.copytree(release, self.root / "opt/somewhere else")
        for path in (self.root / "etc/pki/tls/certs", self.root / "tmp", self.shared):
            path.mkdir(parents=True)
        shutil.copy(ssl.get_default_verify_paths().openssl_cafile, self.root / "etc/pki/tls/certs/ca-bundle.crt")
        self.legacy_torch = self.launcher_of(Path("/opt/somewhere else/bin/legacy-torch"))

    def launcher_of(self, program):
        script = self.root.with_name(program.name)
        script.write_text(self.ENTER.format(root=self.root, shared=self.shared, program=program))
        script.chmod(0o755)
        return script


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = subprocess.run([CHECKOUT / "ci/release"], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(archive) as content:
        content.extractall(folder, filter="data")
    (unpacked,) = folder.iterdir()
    return unpacked


@pytest.fixture
def old_system(release, prefix, tmp_path):
    yield OldSystem(tmp_path, prefix("gcc-9.5") / "x86_64-conda-linux-gnu/sysroot", release)
    shutil.rmtree(tmp_path)


def run_tests(program, *arguments):
    command = [sys.executable, "-B", "-m", "pytest", *arguments]
    subprocess.run(command, cwd=CHECKOUT, env={**os.environ, "TEST_PROGRAM": str(program)}, check=True)


def test_it_carries_its_manual_and_notices_and_searches_no_folder_of_its_maker(release):
    share = release / "share"
    for name in (
        "man/man1/legacy-torch.1",
        "bash-completion/completions/legacy-torch",
        "zsh/site-functions/_legacy-torch",
    ):
        assert "rehearse" in (share / name).read_text()
    notices = share / "doc/legacy-torch/bundled"
    packages = re.findall(r"^(\S+) \S+ \(\S+\): ", (notices / "README").read_text(), re.MULTILINE)
    assert {"libgit2", "libcurl", "cli11", "libstdcxx"} <= set(packages)
    assert [name for name in packages if {file.name for file in (notices / name).iterdir()} == {"recipe"}] == []
    tools = Path(os.environ["TEST_TOOLCHAIN_HOME"]).parent
    assert [file for file in release.glob("lib/*/*") if bytes(tools) in file.read_bytes()] == []
    dynamic = subprocess.run(
        ["readelf", "-d", release / "bin/legacy-torch"], capture_output=True, text=True, check=True
    )
    assert re.findall(r"PATH\).*\[(.*)\]", dynamic.stdout) == ["$ORIGIN/../lib/legacy-torch"]


def test_on_glibc_2_17_it_downloads_and_clones_also_through_an_authenticated_proxy(old_system):
    folder = old_system.shared / "tests"
    run_tests(old_system.legacy_torch, "tests/system/test_downloads.py", "-k", "proxy", f"--basetemp={folder}")


@pytest.mark.skipif("REAL_WHEEL" not in os.environ, reason="REAL_WHEEL is not set")
def test_on_glibc_2_17_the_real_wheel_installs_imports_after_numpy_and_passes(old_system, toolchains, monkeypatch):
    shared = old_system.shared
    publisher = Publisher.of_real_wheel(shared / "publisher", toolchains)
    entry = publisher.publish(publisher.original)

    # As a site's Python, which leaves these libraries to the system.
    version = manifest_of(publisher.original)["python"]
    provisioned = next(publisher.home.glob(f"toolchains/python-{version}-*/.provisioned")).parent
    without = shutil.ignore_patterns("libstdc++*", "libgcc_s*", "libgomp*", "numpy*", "conda-meta")
    venv = make_venv(shutil.copytree(provisioned, shared / "python", symlinks=True, ignore=without), shared / "venv")

    monkeypatch.chdir(shared)
    options = ["--cache", publisher.cache, "--python", venv]
    call(old_system.legacy_torch, "install", "--arch", "3.5", *options, HOME=str(shared))
    script = "import os, numpy, torch; print(os.confstr('CS_GNU_LIBC_VERSION'), torch.ones(3).numpy().sum())"
    assert call(old_system.launcher_of(venv / "bin/python"), "-c", script) == "glibc 2.17 3.0"
    report = call(old_system.legacy_torch, "validate", entry["file"], *options, "--offline", "--json", HOME=str(shared))
    assert json.loads(report)["evidence"] == "built"


@pytest.mark.skipif(not Path("/usr/include/git2.h").exists(), reason="Debian's libraries are not installed")
def test_plain_cmake_builds_tests_and_installs_it_against_debians_libraries(tmp_path):
    build = CHECKOUT / ".build/debian"
    for command in (
        ["cmake", "-S", CHECKOUT, "-B", build],
        ["cmake", "--build", build, "--parallel", str(len(os.sched_getaffinity(0)))],
        ["ctest", "--test-dir", build, "--output-on-failure"],
        ["cmake", "--install", build, "--prefix", tmp_path],
    ):
        subprocess.run(command, env={"PATH": "/usr/bin:/bin"}, check=True)
    run_tests(tmp_path / "bin/legacy-torch", "tests/system/test_plan.py", "tests/system/test_recipes.py")
