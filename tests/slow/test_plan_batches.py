"""ci/plan-batches keeps apart the units that would change one another, with or without a word from the compiler."""

import json
import subprocess

import pytest
from support import CHECKOUT, locked_environment

PYTHON = locked_environment("batches") / "bin/python"
CALLER = "int scale(long);\nint call() { return scale(1); }\n"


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
        ("namespace a {}\nusing namespace a;\n", "namespace b {}\nusing namespace b;\n", False),
        ("int one;\n", "#if 0\nvoid run(intrusive_ptr<Weights>);\nTORCH_LIBRARY_IMPL(a, CPU, m) {}\n#endif\n", False),
        # Only the compiler sees this one.
        ('#include "plain.h"\nDECLARE\n', '#include "plain.h"\nDECLARE\n', False),
    ],
)
def test_which_units_share_a_batch(tmp_path, prefix, first, second, together):
    source = tmp_path / "source"
    (source / "build").mkdir(parents=True)
    headers = {
        "plain.h": "#pragma once\n#define DECLARE static int hidden;\n",
        "depends.h": "#pragma once\n#ifdef QUICK\n#endif\n",
    }
    for name, text in {"a.cpp": first, "b.cpp": second, **headers}.items():
        (source / name).write_text(text)
    compiler = prefix("gcc-9.5") / "bin/x86_64-conda-linux-gnu-g++"
    entries = [{"file": str(unit), "command": f"{compiler} -o unit.o -c {unit}"} for unit in source.glob("*.cpp")]
    (source / "build/compile_commands.json").write_text(json.dumps(entries))
    (tmp_path / "release.yaml").write_text("tuning: {batches: batches.yaml}\n")

    subprocess.run([PYTHON, "-B", CHECKOUT / "ci/batches/plan.py", tmp_path / "release.yaml"], cwd=source, check=True)
    assert ("- - a.cpp\n  - b.cpp\n" in (tmp_path / "batches.yaml").read_text()) == together
