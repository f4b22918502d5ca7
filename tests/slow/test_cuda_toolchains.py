"""Every CUDA toolchain of the catalogue is whole. A rehearsal of PyTorch links nothing, so it cannot show that."""

import os
from pathlib import Path

import pytest
from support import CHECKOUT

VERSIONS = sorted(lock.stem.removeprefix("cuda-") for lock in CHECKOUT.glob("toolchains/cuda-*.lock"))


@pytest.mark.parametrize("version", VERSIONS)
def test_it_has_no_dangling_link_and_makes_a_valid_wheel(pebble, version):
    # With the package clients' own settings.
    pebble.environment = {
        **os.environ,
        "LEGACY_TORCH_HOME": str(pebble.home),
        "LEGACY_TORCH_CATALOGUE": str(pebble.catalogue),
    }
    pebble.recipe(arch="6.1", supports={"cuda": {"min": version, "max": version}}, toolchain={"cuda": version})
    major, minor = map(int, version.split("."))
    (check,) = pebble.catalogue.rglob("pebble.py")
    check.write_text(check.read_text().replace("11020", str(major * 1000 + minor * 10)))
    toolkit = Path(pebble.json("build", "--recipe", "pebble", "--python", "3.8", "--dry-run")["env"]["CUDA_HOME"])
    assert toolkit.is_relative_to(pebble.home)
    pebble.build()
    assert [path for path in toolkit.rglob("*") if not path.exists()] == []
    assert f"+cu{major}{minor}.sm61" in pebble.wheel.name
