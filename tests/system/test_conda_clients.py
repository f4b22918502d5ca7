"""Provisioning through the machine's real conda client, from a channel with one small package on loopback."""

import hashlib
import io
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from cluster import conda_client
from servers import Server

NAME = "grain-1-0.tar.bz2"
RECORD = {"name": "grain", "version": "1", "build": "0", "build_number": 0, "depends": [], "subdir": "linux-64"}

pytestmark = pytest.mark.skipif(not conda_client(), reason="the machine has no conda client")


def package():
    files = {"info/index.json": json.dumps(RECORD), "info/files": "grain.txt\n", "grain.txt": "sand"}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


@pytest.fixture
def provision(pebble, tmp_path):
    """Rehearses with a toolchain of that package, and returns what its file holds."""
    content = package()
    pin = {"sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
    with Server(tmp_path) as server:
        server.files[f"/channel/linux-64/{NAME}"] = content
        for platform, packages in {"linux-64": {NAME: RECORD | pin}, "noarch": {}}.items():
            index = {"info": {"subdir": platform}, "packages": packages}
            server.files[f"/channel/{platform}/repodata.json"] = json.dumps(index).encode()
        source = {"kind": "conda", "name": "grain", "version": "1", "channel": "channel"}
        pebble.write(".condarc", f"channel_alias: {server.url}\n")
        definition = {"kind": "tools", "version": "1", "install": "conda"}
        pebble.write(pebble.catalogue / "toolchains/grain.yaml", json.dumps(definition))
        lock = {"packages": [source | pin | {"path": f"linux-64/{NAME}"}]}
        pebble.write(pebble.catalogue / "toolchains/grain.lock", json.dumps(lock))
        pebble.recipe(uses={"grain": "grain"})

        def run(**variables):
            # The tests share their toolchains.
            for earlier in pebble.home.glob("toolchains/grain-*/"):
                shutil.rmtree(earlier)
            pebble.build("--rehearse", **variables)
            (file,) = pebble.home.glob("toolchains/grain-*/grain.txt")
            return file.read_text()

        yield run
        server.shutdown()


def test_nothing_reaches_the_users_list_of_environments(provision, pebble):
    assert provision(MAMBA_EXE=conda_client()) == "sand"
    listed = pebble.folder / ".conda/environments.txt"
    assert (listed.read_text() if listed.exists() else "") == ""


def test_a_client_that_cannot_start_is_passed_over(provision, pebble):
    moved = pebble.write("moved/micromamba", "#!/gone/python\n")
    moved.chmod(0o755)
    assert provision(MAMBA_EXE=moved, CONDA_EXE=conda_client()) == "sand"


def test_a_wrapper_may_find_the_client_through_home(provision, pebble):
    name = Path(conda_client()).name
    (pebble.folder / name).symlink_to(conda_client())
    wrapper = pebble.write("bin/micromamba", f'#!/bin/sh\nexec "$HOME/{name}" "$@"\n')
    wrapper.chmod(0o755)
    assert provision(MAMBA_EXE=wrapper) == "sand"
