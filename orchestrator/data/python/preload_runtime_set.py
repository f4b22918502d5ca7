"""Loads NVIDIA's libraries from the folders that `legacy-torch install` recorded. A wheel has this as _legacy_torch.py.

The loader reuses a library that is already loaded under the wanted name. So these win over the copies on a module's
LD_LIBRARY_PATH, which matters because different CUDA releases share library names.
"""

import ctypes
import importlib
import json
import os
import warnings

_SITE, _PACKAGE = os.path.split(os.path.dirname(os.path.abspath(__file__)))
_RECORD = os.path.join(_SITE, f"_{_PACKAGE}_runtime_set.json")
_REMEDY = "Run `legacy-torch install` on this wheel, or load a module that has these libraries."


def preload_runtime_set() -> None:
    """Without a record, leaves the libraries to the loader."""
    if os.path.exists(os.path.join(_SITE, f"_{_PACKAGE}_libstdcxx.py")):
        # Its .pth file has usually done this, but Python reads those only in site folders.
        importlib.import_module(f"_{_PACKAGE}_libstdcxx")
    if not os.path.exists(_RECORD):
        return
    with open(_RECORD, encoding="utf-8") as file:
        record = json.load(file)
    if not os.path.isdir(os.path.join(_SITE, f"{_PACKAGE}-{record['version']}.dist-info")):
        return  # It was left by another wheel, which pip has since replaced with this one.

    missing = []
    for name in record["libraries"]:
        paths = (os.path.join(_SITE, folder, name) for folder in record["folders"])
        path = next(filter(os.path.exists, paths), None)
        try:
            ctypes.CDLL(path or name)
        except OSError as error:
            missing.append(str(error))
    if missing:
        warnings.warn(f"{_RECORD} names libraries that cannot be loaded: {missing[0]}. {_REMEDY}", stacklevel=2)


def explain_load_failure(error: OSError) -> OSError:
    if "cannot open shared object file" not in str(error):
        return OSError(str(error))
    return OSError(f"{error}\nNVIDIA's libraries are not part of this wheel. {_REMEDY}")
