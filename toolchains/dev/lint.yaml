# What ci/lint installs.
solve:
  conda: [clang-tools=22, clang=22, ruff, mypy, shellcheck, python=3.12, types-pyyaml, pyyaml]
