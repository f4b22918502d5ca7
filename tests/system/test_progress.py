"""The order in which a build compiles, and what it says of the time that it will take."""

import re

from support import ON_A_TERMINAL

HOST = "CMakeFiles/pebble_cpu.dir/csrc/{}.cpp.o"
DEVICE = "CMakeFiles/pebble_cuda.dir/csrc/kernel.cu.o"


def rows(seconds):
    return "".join(f"{output}\t{time}\t{time}\t1000\tcompiled\n" for output, time in seconds.items())


def profile(pebble, seconds, **overrides):
    pebble.write("catalogue/recipes/releases/profile.tsv", rows(seconds))
    pebble.recipe(cost={"cpu_hours": sum(seconds.values()) / 3600, "profile": "releases/profile.tsv"}, **overrides)


def test_device_code_goes_first_then_the_longest_and_all_count_as_one_whole(pebble):
    seconds = {DEVICE: 1, HOST.format("answer"): 2, HOST.format("gate"): 30, HOST.format("sine"): 9}
    profile(pebble, seconds, canaries=None)
    shown = pebble.build("--jobs", "1", wrapper=ON_A_TERMINAL, TERM="xterm").stdout.partition("==> compile")[2]
    assert pebble.units("compiled") == ["kernel.cu", "gate.cpp", "sine.cpp", "answer.cpp"]
    assert set(re.findall(r"\d+ of (\d+) units", shown)) == {"4"}


def test_device_code_goes_first_without_a_profile_though_many_steps_wait_for_the_host_code(pebble):
    anchor = "install(TARGETS pebble_cpu DESTINATION lib)"
    chain = ["add_custom_target(step0 DEPENDS pebble_cpu)"]
    for step in range(1, 12):
        chain.append(f"add_custom_target(step{step} ALL COMMAND true DEPENDS step{step - 1})")
    edit = {"file": "CMakeLists.txt", "find": anchor, "with": "\n".join([anchor, *chain]), "count": 1}
    pebble.recipe(canaries=None, replacements=[edit])
    pebble.build("--jobs", "1")
    assert pebble.units("compiled")[0] == "kernel.cu"


def test_the_estimate_allows_for_ccache_and_for_this_machines_speed(pebble):
    def expected(*arguments):
        plan = pebble.json("build", "--recipe", "pebble", "--jobs", "1", "--dry-run", *arguments)
        return round(plan["estimate"]["seconds"])

    binding = "CMakeFiles/pebble_python.dir/module.cpp.o"
    seconds = {DEVICE: 4000, HOST.format("sine"): 5000, binding: 880}
    profile(pebble, seconds)
    assert expected() == 9880
    pebble.build("--rehearse")

    # As if it had compiled all, at half the speed. The profile's own speed counts for 120 seconds more.
    (pebble.build_folder / "units.tsv").write_text(rows({DEVICE: 8000, HOST.format("sine"): 10000, binding: 1880}))
    assert expected("--arch", "3.7") == 2 * 4000
    assert expected("--python", "3.9") == 2 * 880
    profile(pebble, seconds, environment={"CXXFLAGS": "-DOTHER"})
    assert expected("--arch", "3.7") == 2 * 9880
