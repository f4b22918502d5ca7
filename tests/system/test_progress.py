"""What a build shows on a terminal while it compiles."""

import re

from support import ON_A_TERMINAL


def test_the_device_code_goes_first_and_counts_as_part_of_the_whole(pebble):
    release = pebble.catalogue / "recipes/releases/pebble-1.0.yaml"
    release.write_text(release.read_text().replace("canaries: [csrc/kernel.cu]", "canaries: [csrc/answer.cpp]"))
    shown = pebble.build("--jobs", "1", wrapper=ON_A_TERMINAL, TERM="xterm").stdout.partition("==> compile")[2]
    compiled = pebble.units("compiled")
    assert compiled[:2] == ["answer.cpp", "kernel.cu"]
    assert set(re.findall(r"\d+ of (\d+) units", shown)) == {str(len(compiled))}
