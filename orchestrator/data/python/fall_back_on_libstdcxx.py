"""Loads the wheel's own libstdc++ on a system that is too old to have a fitting one.

A process gets one libstdc++: the first that anything loads, be it NumPy. So a .pth file imports this module as Python
starts, under the name _<package>_libstdcxx.
"""

import os
import sys

# Distributions with this glibc or a later one have the libstdc++ of GCC 9 or later.
_FIRST_FITTING_GLIBC = (2, 31)


def _system_is_old() -> bool:
    version = (os.confstr("CS_GNU_LIBC_VERSION") or "glibc 0.0").split()[1]
    return tuple(int(part) for part in version.split(".")[:2]) < _FIRST_FITTING_GLIBC


def _load() -> None:
    # A conda environment brings its own, and its other packages may need that one.
    if not _system_is_old() or os.path.exists(os.path.join(sys.base_prefix, "lib", "libstdc++.so.6")):
        return
    import ctypes

    package = __name__[1:].rpartition("_")[0]
    ctypes.CDLL(os.path.join(os.path.dirname(__file__), package, "lib", "fallback", "libstdc++.so.6"))


_load()
