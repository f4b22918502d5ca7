"""What `./legacy-torch` says in a new checkout when it cannot get the tools that compile the program."""

import hashlib
import shutil
import subprocess

import pytest
from support import CHECKOUT

PATH = "/usr/bin:/bin"
CLIENT = b"#!/bin/sh\necho the client ran >&2\nexit 1\n"

pytestmark = pytest.mark.skipif(
    any(shutil.which(name, path=PATH) for name in ("conda", "mamba", "micromamba")), reason="the system has a conda"
)


def first_run(folder, tools, path=PATH):
    """The lines of its errors. It looks for micromamba in a file beside it."""
    shutil.copy(CHECKOUT / "legacy-torch", folder)
    for name in ("ci", "toolchains/dev"):
        shutil.copytree(CHECKOUT / name, folder / name)
    pin = folder / "toolchains/bootstrap/micromamba.lock"
    pin.parent.mkdir()
    url, digest = (folder / "client").as_uri(), hashlib.sha256(CLIENT).hexdigest()
    pin.write_text(f"  - {{kind: archive, url: {url}, sha256: {digest}}}\n")
    environment = {"PATH": path, "HOME": str(folder), "LEGACY_TORCH_DEV": str(tools)}
    result = subprocess.run([folder / "legacy-torch"], env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    return result.stderr.splitlines()


def test_a_failed_download_ends_with_its_own_remedy(tmp_path):
    lines = first_run(tmp_path, tmp_path / "tools")
    assert "cannot download" in lines[-3]
    assert str(tmp_path / "tools/micromamba") in lines[-2]


@pytest.mark.parametrize("is_genuine", [True, False])
def test_only_the_pinned_client_is_run(tmp_path, is_genuine):
    (tmp_path / "client").write_bytes(CLIENT if is_genuine else CLIENT + b"\n")
    lines = first_run(tmp_path, tmp_path / "tools")
    assert ("the client ran" in lines) == is_genuine
    assert ("does not have the SHA-256" in lines[-1]) != is_genuine


def test_a_client_that_cannot_start_is_passed_over(tmp_path):
    (tmp_path / "client").write_bytes(CLIENT)
    (tmp_path / "conda").write_text("#!/gone/python\n")
    (tmp_path / "conda").chmod(0o755)
    assert "the client ran" in first_run(tmp_path, tmp_path / "tools", f"{tmp_path}:{PATH}")


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    lines = first_run(tmp_path, tmp_path / "file/tools")
    assert lines[-2] == f"legacy-torch: cannot write in {tmp_path}/file/tools"
