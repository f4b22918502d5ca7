"""`validate` on the fixture's wheel, through a stand-in for the driver. No GPU takes part."""

import hashlib
import json
import shutil
import zipfile

import pytest
from support import PROGRAM, User

DRIVER = {"LD_LIBRARY_PATH": PROGRAM.parent / "tests/stand-in"}
KERNELS = ["vector_add", "shared_reduction", "warp_shuffle", "atomics", "tiled_product", "double_precision"]


@pytest.fixture
def node(tmp_path, built, toolchains):
    """A GPU node: a copy of the wheel and the shared toolchains, and no recipe."""
    somebody = User(tmp_path / "node")
    somebody.share_toolchains(toolchains)
    somebody.wheel = shutil.copy(built.wheel, somebody.folder)
    somebody.validate = lambda *arguments, **options: somebody.json(
        "validate", somebody.wheel, "--offline", *arguments, **options
    )
    return somebody


def failures(report):
    return {check["name"]: check["detail"] for check in report["checks"] if check["result"] == "failed"}


def test_a_pass_on_its_own_architecture_is_a_launch_and_stays_on_record(node, built):
    report = node.validate("--require-gpu", **DRIVER)
    assert report["evidence"] == "launched"
    assert report["sha256"] == hashlib.sha256(built.wheel.read_bytes()).hexdigest()
    assert [(gpu["name"], gpu["arch"]) for gpu in report["gpus"]] == [("Stand-in", "3.5")]
    assert {"name": "nvrtc", "result": "passed", "detail": "it makes machine code for sm_35"} in report["checks"]
    on_gpu = {check["name"]: check["result"] for check in report["checks"] if check["name"].startswith("gpu0/")}
    assert on_gpu == dict.fromkeys([*(f"gpu0/smoke/{name}" for name in KERNELS), "gpu0/wheel/answer"], "passed")

    # Checking it again where there is no GPU takes nothing away.
    assert node.validate(CUDA_VISIBLE_DEVICES="", **DRIVER)["evidence"] == "built"
    with open(f"{node.wheel}.report.json") as saved:
        assert json.load(saved) == report


def test_a_pass_on_another_architecture_is_no_launch(node):
    report = node.validate(STAND_IN_GPUS="61 37", CUDA_VISIBLE_DEVICES="1", **DRIVER)
    assert (report["evidence"], [gpu["passed"] for gpu in report["gpus"]]) == ("built", [True])


def not_run(report):
    return {check["name"]: check["detail"] for check in report["checks"] if check["result"] == "not-run"}


def test_a_display_card_of_another_architecture_takes_nothing_from_a_pass(node):
    report = node.validate("--require-gpu", "--thorough", STAND_IN_GPUS="35 61", **DRIVER)
    assert (report["evidence"], [gpu["passed"] for gpu in report["gpus"]]) == ("launched", [True, False])
    assert "no kernel image" in not_run(report)["gpu1"]
    assert not_run(report)["gpu0/thorough"] == "this package has no operator samples"
    node.run("cache", "publish", node.wheel, "--cache", node.folder / "cache", "--offline")


def test_a_wheel_that_has_code_for_none_of_the_cards_fails(node):
    report = node.validate(STAND_IN_GPUS="61", expect=1, **DRIVER)
    assert "no kernel image" in failures(report)["gpu0/smoke/vector_add"]
    assert "not built for this GPU" in report["gpus"][0]["verdict"]


def test_a_card_that_is_busy_or_full_is_neither_faulty_nor_a_pass(node):
    cards = {"STAND_IN_GPUS": "35 35 35 61", "STAND_IN_OPEN": "101 46 2"}
    report = node.validate("--require-gpu", expect=1, **cards, **DRIVER)
    assert (failures(report), report["evidence"]) == ({}, "built")
    assert [(gpu["passed"], gpu["verdict"]) for gpu in report["gpus"]] == [(False, "")] * 4
    causes = [not_run(report)[f"gpu{index}"].partition(" (")[0] for index in range(3)]
    assert causes == [*["the GPU is busy, or in exclusive mode"] * 2, "the GPU is out of memory"]


def test_the_drivers_errors_are_named(node):
    report = node.validate(STAND_IN_GPUS="35 35", STAND_IN_OPEN="214 999", expect=1, **DRIVER)
    assert "uncorrectable ECC error" in failures(report)["gpu0/smoke/vector_add"]
    assert "points at its memory" in report["gpus"][0]["verdict"]
    assert "returned 999, CUDA_ERROR_UNKNOWN" in failures(report)["gpu1/smoke/vector_add"]


@pytest.mark.parametrize(
    ("fault", "cause"), [("wrong", "wrong result: element 3"), ("hang", "time limit"), ("crash", "killed by signal 11")]
)
def test_a_faulty_driver_fails_with_its_cause(node, fault, cause):
    report = node.validate(STAND_IN_FAULT=fault, LEGACY_TORCH_GPU_TIME_LIMIT=8, expect=1, **DRIVER)
    assert list(failures(report)) == ["gpu0/smoke/atomics"]
    assert cause in failures(report)["gpu0/smoke/atomics"]
    assert "points at the driver" in report["gpus"][0]["verdict"]
    assert report["evidence"] == "built"


def test_a_crash_in_the_wheels_own_kernels_points_at_the_wheel(node):
    # The fixture's device check crashes on any card but the first.
    report = node.validate(STAND_IN_GPUS="35 35", expect=1, **DRIVER)
    assert "killed by signal 6" in failures(report)["gpu1/wheel/answer"]
    assert "points at the wheel" in report["gpus"][1]["verdict"]


@pytest.mark.parametrize(("status", "cause"), [("34", "stub library"), ("100", "sees no device")])
def test_without_a_usable_gpu_nothing_passes_that_did_not_run(node, status, cause):
    report = node.validate(STAND_IN_FAULT=status, **DRIVER)
    assert report["evidence"] == "built"
    assert (report["checks"][-1]["name"], report["checks"][-1]["result"]) == ("device", "not-run")
    assert cause in report["checks"][-1]["detail"]
    text = node.run("validate", node.wheel, "--require-gpu", STAND_IN_FAULT=status, expect=1, **DRIVER).stdout
    assert f"legacy-torch validate {node.wheel} --require-gpu" in text


def test_an_altered_wheel_fails(node):
    with zipfile.ZipFile(node.wheel, "a") as wheel:
        wheel.writestr("pebble/extra.py", "")
    report = node.validate(expect=1, **DRIVER)
    assert (list(failures(report)), report["evidence"]) == (["record"], "planned")


def test_a_bundled_library_must_have_code_for_the_card(node, built, library):
    def device_code_with(code):
        with zipfile.ZipFile(built.wheel) as original, zipfile.ZipFile(node.wheel, "w") as wheel:
            for member in original.infolist():
                bundled = member.filename.startswith("pebble/lib/libsleef-")
                wheel.writestr(member, library("libother.so", code).read_bytes() if bundled else original.read(member))
        (check,) = (check for check in node.validate(expect=1)["checks"] if check["name"] == "device-code")
        return check

    assert device_code_with("sm_35")["result"] == "passed"
    assert "has kernels without code for 3.5. Under `uses`" in device_code_with("sm_70")["detail"]


def test_a_check_that_aborts_is_reported_by_its_message_and_not_its_stack(node):
    trace = "what(): no such type\nException raised from f at a.h:1 (most recent call first):\nframe #0: f + 0x1"
    with zipfile.ZipFile(node.wheel, "a") as wheel:
        wheel.writestr("sitecustomize.py", f"import os; print({trace!r}, flush=True); os.abort()")
    assert failures(node.validate(expect=1))["pebble"] == "what(): no such type (Python was killed by signal 6)"


def test_ptx_serves_a_later_card_only_if_the_driver_knows_its_version(pebble):
    pebble.build("--arch", "3.5+PTX")
    assert pebble.json("validate", pebble.wheel, STAND_IN_GPUS="61", **DRIVER)["gpus"][0]["passed"]
    report = pebble.json("validate", pebble.wheel, STAND_IN_GPUS="61", STAND_IN_PTX="70", expect=1, **DRIVER)
    assert "PTX is too new" in failures(report)["gpu0/smoke/vector_add"]


def test_build_plans_for_the_gpus_that_it_finds(user):
    plan = user.json("build", "--dry-run", "--memory", "8G", STAND_IN_GPUS="37 35 37", **DRIVER)
    assert (plan["arch"], plan["reasons"]["arch"]) == ("3.5,3.7", "the GPUs found here")


def test_python_that_names_the_builders_folder_fails_and_a_mere_mention_is_listed(node, built):
    def build_paths_with(name):
        with zipfile.ZipFile(node.wheel, "a") as wheel:
            wheel.writestr(name, f"FOLDER = '{built.source}'\n")
        (check,) = (check for check in node.validate(expect=1)["checks"] if check["name"] == "build-paths")
        return check["result"], check["detail"]

    assert build_paths_with("pebble/notes.txt") == ("passed", "only mentioned, in pebble/notes.txt")
    assert build_paths_with("pebble/folders.py") == ("failed", "pebble/folders.py names ***")
