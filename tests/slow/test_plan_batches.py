"""ci/plan-batches keeps apart the units that would change one another, with or without a word from the compiler."""

import json
import subprocess

import pytest
import yaml
from support import CHECKOUT, locked_environment

PYTHON = locked_environment("batches") / "bin/python"
CALLER = "int scale(long);\nint call() { return scale(1); }\n"
HEADERS = {
    "plain.h": "#pragma once\n#define DECLARE static int hidden;\n",
    "depends.h": "#pragma once\n#ifdef QUICK\n#endif\n",
    "exports.h": '#pragma once\nnamespace n { __attribute__((visibility("default"))) int shown(); }\n',
    **{f"{kind}.h": f"#pragma once\nvoid take({kind});\n" for kind in ("long", "int", "short")},
}
AMID = '#include "plain.h"\n#define QUICK\n#include "depends.h"\n'
EXPORTS = '#include "exports.h"\n'
SHOWN = "namespace n { int shown() { return 1; } }\n"


@pytest.fixture
def plan(tmp_path, prefix):
    """Takes the texts of a.cpp, b.cpp and so on, and gives each batch as its units' letters."""
    source = tmp_path / "source"
    (source / "build").mkdir(parents=True)
    compiler = prefix("gcc-9.5") / "bin/x86_64-conda-linux-gnu-g++"

    def run(*texts, recipe="tuning: {batches: batches.yaml}\n", written="batches.yaml"):
        units = {f"{letter}.cpp": text for letter, text in zip("abcd", texts, strict=False)}
        for name, text in {**units, **HEADERS}.items():
            (source / name).write_text(text)
        entries = [{"file": str(source / name), "command": f"{compiler} -o unit.o -c {name}"} for name in units]
        (source / "build/compile_commands.json").write_text(json.dumps(entries))
        release = tmp_path / "release.yaml"
        release.write_text(recipe)
        subprocess.run([PYTHON, "-B", CHECKOUT / "ci/batches/plan.py", release], cwd=source, check=True)
        batches = yaml.safe_load((tmp_path / written).read_text())["batches"]
        return ["".join(name[0] for name in batch) for batch in batches]

    return run


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ("static int one() { return 1; }\n", CALLER, True),
        ("using Size = long;\nSize a;\n", "using Size = long;\nSize b;\n", True),
        ("static int twice;\n", "static int twice;\n", False),
        ("static int scale(int) { return 0; }\n", CALLER, False),
        ("namespace { int scale(int) { return 0; } }\n", CALLER, False),
        ("int scale(int) { return 0; }\n", CALLER, False),
        ('#include "plain.h"\n#define scale(x) 0\n', '#include "plain.h"\n' + CALLER, False),
        ('#include "plain.h"\n#define QUICK\n', '#include "depends.h"\n', False),
        ('#define QUICK\n#include "depends.h"\n', '#include "depends.h"\n', False),
        ('#include "depends.h"\n', AMID, False),
        (AMID, '#include "depends.h"\n', False),
        ('#include "depends.h"\n', AMID + "#undef QUICK\n", False),
        ('#include "plain.h"\n', AMID, True),
        ("namespace a {}\nusing namespace a;\n", "namespace b {}\nusing namespace b;\n", False),
        ("int one;\n", "#if 0\nvoid run(intrusive_ptr<Weights>);\nTORCH_LIBRARY_IMPL(a, CPU, m) {}\n#endif\n", False),
        (EXPORTS, SHOWN, False),
        (SHOWN, EXPORTS, False),
        (EXPORTS, f"#ifdef OTHER_BUILD\n{EXPORTS}#endif\n{SHOWN}", False),
        (EXPORTS, EXPORTS + SHOWN, True),
        (EXPORTS, "namespace other { int shown() { return 1; } }\n", True),
        # Only the compiler sees this one.
        ('#include "plain.h"\nDECLARE\n', '#include "plain.h"\nDECLARE\n', False),
    ],
)
def test_which_units_share_a_batch(plan, first, second, together):
    assert plan(first, second) == (["ab"] if together else [])


def test_a_release_without_tuning_gets_a_file_and_the_line_that_names_it(plan, tmp_path, capfd):
    assert plan("", "", recipe="format: 1\n", written="release.batches.yaml") == ["ab"]
    assert f"batches: {tmp_path.name}/release.batches.yaml" in capfd.readouterr().out


def test_a_tuned_build_is_refused_and_the_plan_is_kept(plan, tmp_path, capfd):
    plan("", "")
    before = (tmp_path / "batches.yaml").read_text()
    (tmp_path / "tuning.cmake").touch()
    with pytest.raises(subprocess.CalledProcessError):
        plan("")
    assert "--plain" in capfd.readouterr().err
    assert (tmp_path / "batches.yaml").read_text() == before


def registering(text=""):
    return f"#if 0\nTORCH_LIBRARY_IMPL(aten, CPU, m) {{}}\n#endif\n{text}"


CLASH = "static int twice;\n"


@pytest.mark.parametrize(
    ("units", "batches"),
    [
        ([registering(), "", registering()], ["abc"]),
        # c must not get ahead of b.
        ([CLASH, registering(CLASH), registering()], ["bc"]),
        ([CLASH, registering('#include "plain.h"\n#pragma pack(1)\n'), registering(), ""], ["ad"]),
        # A using-directive moves a to the end of its batch.
        ([registering("namespace n {}\nusing namespace n;\n"), registering()], []),
    ],
)
def test_units_that_register_operators_keep_their_order(plan, units, batches):
    assert plan(*units) == batches


def test_a_batch_that_is_split_after_the_compilers_check_is_checked_again(plan):
    units = [
        registering('#include "long.h"\n#include "plain.h"\nDECLARE\n'),
        registering('#include "plain.h"\nstatic int hidden;\n'),
        registering('#include "int.h"\n'),
        '#include "short.h"\nvoid call() { take(1); }\n',
    ]
    # Only the compiler takes b out, and c must then go too. Without c's overload, the call in d is ambiguous after a.
    assert plan(*units) == []
