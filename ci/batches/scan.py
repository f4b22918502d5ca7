"""What a C++ file declares, mentions and includes, read without preprocessing it.

Every branch of an #if counts, so the answers hold for any choice of features, and err towards too much.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

CTAGS = Path(sys.executable).with_name("ctags")
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL
)
DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(include|define|undef|pragma)[ \t]*(.*)", re.MULTILINE)
WORD = re.compile(r"(\.|->|)\b([A-Za-z_]\w*)")
is_file = cache(os.path.isfile)


@dataclass
class File:
    path: str
    size: int
    guarded: bool
    names_the_architecture: bool
    includes: list[str] = field(default_factory=list)
    # The identifiers that are looked up in a scope, and those together with the names of members.
    free_words: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    # Macros that are defined before the first #include, and those that it defines or removes for good.
    prelude: frozenset[str] = frozenset()
    macros: set[str] = field(default_factory=set)
    # Those that stand defined or removed at a later #include, perhaps for its sake.
    macros_amid_includes: set[str] = field(default_factory=set)
    changes_code_generation: bool = False
    # Declared at namespace scope; filled in by `find_declarations`. A local name comes with its line.
    names: set[str] = field(default_factory=set)
    local_names: dict[str, str] = field(default_factory=dict)
    used_namespaces: set[str] = field(default_factory=set)
    # Qualified names of the functions and variables that it defines for other files, and that it only declares.
    defined: set[str] = field(default_factory=set)
    promised: set[str] = field(default_factory=set)


@cache
def read(path: str) -> File:
    text = Path(path).read_text(errors="replace")
    guarded = re.search(r"^#\s*(pragma once|ifndef|if !defined)", text, re.MULTILINE) is not None
    file = File(path, len(text), guarded, names_the_architecture=re.search(r'".*-gencode', text) is not None)
    for kind, rest in DIRECTIVE.findall(text):
        name = re.split(r"\W", rest)[0]
        if kind == "include":
            file.macros_amid_includes |= file.macros
            file.includes += re.findall(r'^[<"]([^">]+)', rest)
        elif kind == "pragma":
            file.changes_code_generation |= re.match(r"GCC (optimize|target)|STDC|pack", rest) is not None
        elif kind == "define" and not file.includes:
            file.prelude |= {rest.strip()}
        elif kind == "define":
            file.macros.add(name)
        else:
            file.macros ^= {name}
    for member, word in WORD.findall(COMMENT_OR_LITERAL.sub(" ", re.sub(r"#\s*include.*", "", text))):
        file.words.add(word)
        if not member:
            file.free_words.add(word)
    return file


class SearchPath:
    """The folders that a command looks for headers in. Paths are text, which hashes much faster than a Path."""

    def __init__(self, folders: Iterable[str]) -> None:
        self.folders = list(folders)
        self.included: dict[str, set[str]] = {}

    def included_by(self, path: str) -> set[str]:
        if path not in self.included:
            folders = (os.path.dirname(path), *self.folders)
            found = (
                next(filter(is_file, (f"{folder}/{name}" for folder in folders)), "") for name in read(path).includes
            )
            self.included[path] = {os.path.normpath(header) for header in found if header}
        return self.included[path]

    def headers_of(self, source: str) -> frozenset[str]:
        found: set[str] = set()
        pending = [source]
        while pending:
            new = self.included_by(pending.pop()) - found
            found |= new
            pending += new
        return frozenset(found)


def find_declarations(paths: set[str]) -> None:
    options = ["--language-force=C++", "--kinds-C++=+pxNUA-dhm", "--fields=NKsfP", "--output-format=json", "--sort=no"]
    output = subprocess.check_output(
        [CTAGS, *options, "--fields=+F", "-f", "-", "-L", "-"], input="\n".join(paths), text=True, errors="replace"
    )
    for tag in map(json.loads, output.splitlines()):
        file, name, kind = read(tag["path"]), tag["name"], tag["kind"]
        in_namespace = tag.get("scopeKind", "namespace") == "namespace" or kind == "enumerator"
        # In capitals, it is a macro's call that ctags took for a function.
        is_call = kind in ("function", "prototype") and name.isupper()
        if not in_namespace or is_call or kind == "namespace" or name.startswith("__anon"):
            continue
        if kind == "using":
            file.used_namespaces.add(f"{name} in {re.sub(r'(::)?__anon.*', '', tag.get('scope', ''))}")
            continue
        file.names.add(name)
        if tag.get("file") or "__anon" in tag.get("scope", "") or kind in ("name", "alias"):
            file.local_names[name] = tag.get("pattern", "")
        elif kind in ("function", "variable"):
            file.defined.add(f"{tag.get('scope', '')}::{name}")
        elif kind in ("prototype", "externvar"):
            file.promised.add(f"{tag.get('scope', '')}::{name}")
