"""Keeps a batch from exporting what its units alone would hide.

A function is exported only if its unit sees a declaration that says so. Some units do not include the header that
declares theirs, and would get it from a neighbour in the batch.
"""

from __future__ import annotations

import os
import subprocess
from functools import cache
from pathlib import Path

from clashes import Unit
from scan import read


@cache
def headers_in_use(unit: Unit, folder: Path) -> set[str]:
    """By the preprocessor: the scan takes every branch, and in one of them most units include every operator."""
    rule = subprocess.check_output([*unit.command, "-w", "-M", unit.file.path], cwd=folder, text=True)
    return {os.path.normpath(folder / word) for word in rule.split()} & unit.headers


def promised_by(headers: set[str]) -> set[str]:
    return {name for header in headers for name in read(header).promised}


def without_new_exports(batch: list[Unit], folder: Path) -> list[Unit]:
    own = {unit: promised_by(headers_in_use(unit, folder)) for unit in batch}
    shared = set().union(*own.values())
    return [unit for unit in batch if shared.isdisjoint(unit.file.defined - own[unit])]
