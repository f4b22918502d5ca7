"""Keeps the units that register operators in the order in which a plain build initialises them.

An operator's overloads are tried in the order of their registration, and the first that fits is taken. If the one for
two integers gets ahead, `torch.ops.aten.add` truncates two one-element tensors. Static initialisers run in link order,
and a batch is linked where its earliest unit was.
"""

from __future__ import annotations

from clashes import Unit

REGISTERING_WORDS = {
    *("TORCH_LIBRARY", "TORCH_LIBRARY_FRAGMENT", "TORCH_LIBRARY_IMPL", "RegisterOperators", "RegisterPass"),
    # These hand the dispatcher's operators to TorchScript.
    *("addRegistrationListener", "ensure_c10_registerer_defined"),
}


def registers(unit: Unit) -> bool:
    return not REGISTERING_WORDS.isdisjoint(unit.file.words)


class LinkOrder:
    def __init__(self, units: list[Unit]) -> None:
        """`units` are all of them, as the plain build lists them."""
        self.place = {unit: place for place, unit in enumerate(units)}
        self.registering = list(filter(registers, units))

    def is_kept_by(self, batch: list[Unit]) -> bool:
        own = list(filter(registers, batch))
        if not own:
            return True
        first, last = min(self.place[unit] for unit in batch), max(self.place[unit] for unit in own)
        return own == [unit for unit in self.registering if first <= self.place[unit] <= last]

    def split(self, batch: list[Unit]) -> list[list[Unit]]:
        """Into batches that keep the order. A unit that fits in none is left out."""
        parts = [[unit for unit in batch if not registers(unit)]]
        for unit in sorted(filter(registers, batch), key=self.place.__getitem__):
            for part in parts:
                if self.is_kept_by(grown := sorted([*part, unit], key=batch.index)):
                    part[:] = grown
                    break
            else:
                parts.append([unit])
        return [part for part in parts if len(part) > 1]
