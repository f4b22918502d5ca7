"""Whether two units mean the same when one follows the other in a file as they do alone.

A compiler reports a name that is defined twice. It says nothing when a unit picks up an overload or a macro that an
earlier one left behind, so those cases are ruled out here, by name alone.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from os.path import basename

from scan import File, read

# A line of ctags' for a declaration that two units may both have, word for word.
ALIAS = re.compile(r"/\^\s*(using|typedef|namespace) .*;\$/")


class HeaderIndex:
    """Which headers declare a name, and which mention a word."""

    def __init__(self) -> None:
        self.declaring: dict[str, set[str]] = defaultdict(set)
        self.mentioning: dict[str, set[str]] = defaultdict(set)

    def add(self, header: str) -> None:
        for name in read(header).names:
            self.declaring[name].add(header)
        for word in read(header).words:
            self.mentioning[word].add(header)


@dataclass(eq=False)
class Unit:
    name: str
    command: tuple[str, ...]
    file: File
    headers: frozenset[str]
    index: HeaderIndex

    @cached_property
    def unseen_words(self) -> set[str]:
        """What it mentions and no header of its own declares, so that another unit's declaration would be news."""
        return {word for word in self.file.free_words if self.headers.isdisjoint(self.index.declaring[word])}

    @cached_property
    def disturbed_headers(self) -> set[str]:
        """Those that it does not include, and that would meet its names or macros if they came after it."""
        found = [self.index.declaring[name] for name in self.file.local_names]
        found += [self.index.mentioning[macro] for macro in self.file.macros]
        return set().union(*found) - self.headers

    @cached_property
    def steered_headers(self) -> set[str]:
        """Those that it may read with a macro of its own in force. A batch reads them once, with it or without."""
        return {header for macro in self.file.macros_amid_includes for header in self.index.mentioning[macro]}

    @cached_property
    def unguarded_headers(self) -> set[str]:
        named = set(map(basename, self.file.includes))
        direct = (header for header in self.headers if basename(header) in named)
        return {header for header in direct if read(header).names and not read(header).guarded}


def reaches_into(one: Unit, other: Unit) -> bool:
    local, others = one.file.local_names, other.file.local_names
    met = local.keys() & (other.file.free_words | others.keys())
    return bool(
        any(local[name] != others.get(name) or not ALIAS.fullmatch(local[name]) for name in met)
        or (one.file.names - local.keys()) & other.unseen_words
        or one.file.macros & other.file.words
        or (one.disturbed_headers | one.steered_headers) & other.headers
    )


def may_follow(earlier: Unit, later: Unit) -> bool:
    # Both ways, since templates are instantiated at the end of the file, where every unit's names are known.
    return (
        earlier.file.used_namespaces <= later.file.used_namespaces
        and not earlier.unguarded_headers & later.unguarded_headers
        and not reaches_into(earlier, later)
        and not reaches_into(later, earlier)
    )


def stays_single(file: File) -> bool:
    # A unit that includes another is how PyTorch compiles its CPU kernels for each instruction set. Those are the
    # hottest code, where a batch could tip the inliner's choices.
    is_cpu_kernel = any(name.endswith(".cpp") for name in file.includes)
    # A batch is initialised where its first unit was. An operator that takes a TorchScript class would then be
    # registered before an earlier unit has registered the class, and loading the library would abort.
    needs_earlier_units = {"TORCH_LIBRARY_IMPL", "intrusive_ptr"} <= file.words
    return file.changes_code_generation or is_cpu_kernel or needs_earlier_units
