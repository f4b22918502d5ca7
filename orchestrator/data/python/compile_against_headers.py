"""Compiles an include of this interpreter's Python.h with $CXX, as the bindings will, hours into a build."""

import os
import subprocess
import sys
import sysconfig

command = [os.environ["CXX"], "-fsyntax-only", "-x", "c++", "-I", sysconfig.get_path("include"), "-"]
sys.exit(subprocess.run(command, input=b"#include <Python.h>\n", check=False).returncode)
