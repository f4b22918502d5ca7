"""What a release has stored opens whole. tests/stored/freeze.py made the archives, with the released program."""

import fcntl
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from caches import ask_library, call, evaluate, links_of, make_venv, manifest_of, pure_wheel, sha256, snapshot
from signing import make_key, signing
from support import CHECKOUT, User, stages_of

NAME = "pebble-1.0+cu112.sm35{}-cp38-cp38-linux_x86_64.whl"
CHIP = "chip-0.5+cu112.sm35"


@pytest.fixture
def owner(toolchains):
    """Builds hold absolute paths, so the archive is unpacked where it was made."""
    folder = Path("/tmp/legacy-torch-format-1")
    with open(f"{folder}.lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        with tarfile.open(CHECKOUT / "tests/stored/format-1.tar.xz") as archive:
            archive.extractall(folder, filter="fully_trusted")
        user = User(folder)
        user.patience, user.cache = 300, folder / "root/cache"
        del user.environment["LEGACY_TORCH_HOME"]
        user.environment.update(USER="root", PIP_NO_INDEX="1", PIP_FIND_LINKS=str(folder / "index"))
        user.share_toolchains(toolchains)
        restore_nvidias_libraries(user.cache, toolchains)
        yield user
        user.stop_everything()
        shutil.rmtree(folder)


def restore_nvidias_libraries(cache, toolchains):
    (folder,) = cache.glob("runtime/*")
    for name in json.loads((cache / "entries.json").read_text())["wheels"][0]["runtime_set"]:
        shutil.copyfile(next(toolchains.glob(f"cuda-11.2-*/lib64/{name}")), folder / name)
        (folder / name).chmod(0o664)


def test_the_cache_is_read_as_it_is(owner, prefix, tmp_path):
    before = snapshot(owner.cache)
    listed = {entry["file"]: entry for entry in owner.json("cache", "list")["wheels"]}
    first = listed[NAME.format("")]
    assert (len(listed), first["evidence"], first["variant"]) == (5, "launched", None)
    assert [entry["yank_reason"] for entry in listed.values() if entry["arch"] == "3.7"] == ["a mistake"]
    assert [name for name, entry in listed.items() if entry["withdrawn"]] == [NAME.format("-2")]

    venv = make_venv(prefix("python-3.8"), tmp_path / "venv")
    assert owner.json("install", first["file"], "--python", venv)["add_ons"] == [CHIP]
    assert evaluate(venv, "chip.answer", "chip") == "21"
    assert owner.json("install", "--arch", "3.5", "--python", venv)["cached"]["file"] == NAME.format("-1")
    assert not list(venv.glob("lib/*/site-packages/chip*"))
    assert "answer failed" in owner.run("install", NAME.format("-2"), "--python", venv, expect=1).stderr
    assert snapshot(owner.cache) == before


@pytest.mark.parametrize("command", ["verify", "prune"])
def test_the_first_writer_brings_the_cache_up_to_date(owner, prefix, tmp_path, command):
    wheels = {path.name: sha256(path) for path in owner.cache.glob("wheels/*sm35*/*.whl")}
    owner.run("cache", command)
    result = owner.json("cache", "verify")
    assert (result["faults"], result["mended"]) == ([], [])
    listed = [entry for entry in owner.json("cache", "list")["wheels"] if entry["arch"] == "3.5"]
    assert {entry["file"]: entry["sha256"] for entry in listed} == wheels
    assert [entry["file"] for entry in listed if entry["withdrawn"]] == [NAME.format("-2")]
    links = links_of(listed[0]["index"] + "/pebble")
    assert sorted(links) == [NAME.format("-1"), NAME.format("")]
    assert "data-dist-info-metadata" not in links[NAME.format("")]

    venv = make_venv(prefix("python-3.8"), tmp_path / "venv")
    assert owner.json("install", "--arch", "3.5", "--python", venv)["add_ons"] == []
    assert evaluate(venv, "pebble.MARK") == "later"
    owner.run("cache", "yank", NAME.format("-1"))
    assert owner.json("install", "--arch", "3.5", "--python", venv)["add_ons"] == [CHIP]


def test_the_cache_can_be_signed(owner, prefix, tmp_path):
    before = owner.json("cache", "list")["wheels"]
    owner.environment.update(signing(make_key(owner, "ours")))
    assert "has no signature" in owner.run("cache", "list", expect=1).stderr
    result = owner.json("cache", "sign")
    assert result["first_signed"] == [entry["file"] for entry in before]
    assert owner.json("cache", "list")["wheels"] == [{**entry, "signer": result["key"]} for entry in before]
    assert owner.json("cache", "verify") == {"wheels": 5, "faults": [], "mended": []}
    venv = make_venv(prefix("python-3.8"), tmp_path / "venv")
    assert owner.json("install", NAME.format(""), "--python", venv)["add_ons"] == [CHIP]


def builds_of(owner):
    return {build["recipe"]: build for build in owner.json("status")["builds"]}


def test_the_finished_build_is_installed_published_and_cleaned_without_compiling(owner, prefix, tmp_path):
    builds = builds_of(owner)
    assert {name: build["state"] for name, build in builds.items()} == {
        "pebble": "done",
        "pebble+chip": "done",
        "mine": "interrupted",
    }
    resumed = owner.run("resume", builds["pebble"]["id"], "--publish", "--cache", tmp_path / "cache", "--json")
    assert set(stages_of(resumed)) == {"publish"}
    wheel = json.loads(resumed.stdout)["wheels"][0]
    assert sha256(wheel) == sha256(next(owner.cache.glob(f"wheels/*/{NAME.format('')}")))
    for source in ([wheel], ["--cache", tmp_path / "cache", "--arch", "3.5"]):
        venv = make_venv(prefix("python-3.8"), tmp_path / f"venv-{len(source)}")
        assert owner.json("install", *source, "--python", venv)["add_ons"] == [CHIP]

    # The checks that a wheel carries have changed since, so it is packed again.
    again = owner.run("build", "--recipe", "pebble", "--with", "chip")
    assert stages_of(again) == ["compile", "package", "validate"], again.stderr
    assert (owner.home / "builds" / builds["pebble"]["id"] / "units.tsv").read_text().count("kernel.cu") == 1
    assert owner.run("clean").stderr == ""
    assert [work.parent.name for work in owner.home.glob("builds/*/work")] == [builds["mine"]["id"]]


def test_the_interrupted_build_goes_on_and_the_users_recipe_stays_in_its_folder(owner):
    owner.write("gate.h", "")
    sources = list(owner.home.glob("builds/*/work/source/csrc/*"))
    dates = [file.stat().st_mtime_ns for file in sources]
    resumed = owner.run("resume", "--offline", "--json")
    result = json.loads(resumed.stdout)
    assert stages_of(resumed) == ["compile", "package", "validate"]
    assert [file.stat().st_mtime_ns for file in sources] == dates
    (wheel,) = result["wheels"]
    assert (Path(wheel).name, manifest_of(wheel)["edits"]) == (NAME.format(""), {})
    assert ask_library(wheel, "pebble_answer") == 43

    again = owner.json("build", "--recipe", "mine.yaml")
    assert (again["id"], Path(again["wheels"][0]).name) == (result["id"], NAME.format(".mine"))


def test_the_environment_works_and_its_pins_move_out_of_pips_configuration(owner):
    venv = owner.folder / "env"
    assert evaluate(venv, "chip.answer", "chip") == "21"
    assert owner.json("env", "--python", venv, "--no-tools")["package"] == "pebble"
    left_by_a_kill = owner.write("env/legacy-torch-a1B2c3/wheelhouse/a.whl", "")

    result = owner.json("install", NAME.format(""), "--python", venv)
    assert (result["add_ons"], result["removed"], left_by_a_kill.exists()) == ([CHIP], [], False)
    assert (venv / "pip.conf").read_text() == "# Mine.\n[global]\ntimeout = 5\n"
    pure_wheel(owner.folder / "index", "pebble", "2.0")
    pip = [venv / "bin/python", "-m", "pip", "install", "--no-index", "-f", owner.folder / "index", "pebble==2.0"]
    assert "(constraint)" in call(*pip, expect=1)
    assert owner.json("install", NAME.format("-1"), "--python", venv)["removed"] == ["chip"]
