"""Prints facts about this interpreter as name=value lines, and the versions of the distributions named as arguments.

It runs for every plan, so it imports little: importlib.metadata alone would take longer than all the rest.
"""

import os
import sys
import sysconfig


def installed_version(name: str) -> str:
    for folder in filter(os.path.isdir, sys.path):
        for entry in os.listdir(folder):
            stem, suffix = os.path.splitext(entry.lower())
            if suffix in (".dist-info", ".egg-info") and stem.startswith(name + "-"):
                return stem.split("-")[1]
    return ""


def main() -> None:
    headers = sysconfig.get_path("include")
    multiarch = sysconfig.get_config_var("MULTIARCH") or "none"
    facts = {
        "version": ".".join(str(part) for part in sys.version_info[:3]),
        "implementation": sys.implementation.name,
        "executable": sys.executable,
        "prefix": sys.prefix,
        "packages": sysconfig.get_path("platlib"),
        "headers": headers,
        "multiarch_headers": os.path.join(os.path.dirname(headers), multiarch, os.path.basename(headers)),
    }
    facts.update(("module " + name, installed_version(name)) for name in sys.argv[1:])
    for name, value in facts.items():
        print(name, value, sep="=")


main()
