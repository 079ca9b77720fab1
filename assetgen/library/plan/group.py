"""One `[[assets]]` entry, and the assets that it stands for."""

import hashlib
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from assetgen.core.copying import Replaceable
from assetgen.core.limits import name_from
from assetgen.core.parameters import as_typed
from assetgen.library.conversion import Conversion

_LONGEST_LABEL = 40


class Value(NamedTuple):
    """A setting's value as the library's file has it, and with its paths made absolute."""

    written: Any
    """Paths in it are as the library's file has them, so the project can move."""
    located: Any
    files: tuple[str, ...] = ()
    """The absolute paths of the user's files that it names."""


@dataclass(frozen=True)
class Span:
    """The range from which a `random` setting is drawn."""

    low: float
    high: float

    def at(self, fraction: float) -> Value:
        number: float
        if isinstance(self.low, int):
            number = self.low + math.floor(fraction * (self.high - self.low + 1))
        else:
            # Short enough to type, with thousands of steps across the span.
            places = 3 - math.floor(math.log10(self.high - self.low or 1))
            number = round(self.low + fraction * (self.high - self.low), places)
        number = min(max(number, self.low), self.high)
        return Value(number, number)


@dataclass(frozen=True)
class Group(Replaceable):
    recipe: Value
    name: str
    seeds: range
    numbered: bool
    fixed: dict[str, Value]
    sweep: dict[str, list[Value]]
    random: dict[str, Span | list[Value]]
    inputs: dict[str, tuple[str, ...]]
    """The files of each pattern."""
    conversion: Conversion | None = None
    """With one, `recipe` is a model."""

    def values(self) -> Iterator[Value]:
        yield from (self.recipe, *self.fixed.values())
        for choices in (*self.sweep.values(), *self.random.values()):
            yield from () if isinstance(choices, Span) else choices

    @property
    def count(self) -> int:
        return len(self.seeds) * math.prod(map(len, self.sweep.values()))

    def stems(self) -> Iterator[tuple[str, dict[str, Value]]]:
        """Each combination of swept values, with its bundles' name before the seed is added."""
        keys = sorted(self.sweep)
        choices = ([(_label(key, each), each) for each in self.sweep[key]] for key in keys)
        for chosen in itertools.product(*choices):
            stem = "_".join([self.name, *(label for label, _ in chosen)])
            yield stem, {key: value for key, (_, value) in zip(keys, chosen, strict=True)}

    def name_of(self, stem: str, seed: int) -> str:
        return numbered(stem, seed) if self.numbered else stem

    def drawn(self, seed: int) -> dict[str, Value]:
        return {key: _draw(seed, key, among) for key, among in self.random.items()}


def numbered(stem: str, seed: int) -> str:
    return f"{stem}_{seed:04}"


def _draw(seed: int, key: str, among: Span | list[Value]) -> Value:
    # A hash, since NumPy does not promise the same draws from one version to the next.
    bits = int.from_bytes(hashlib.sha256(f"{seed} {key}".encode()).digest()[:6])
    fraction = bits / 2**48
    return among.at(fraction) if isinstance(among, Span) else among[int(fraction * len(among))]


def _label(key: str, value: Value) -> str:
    text = as_typed(value.written).removesuffix(".0")
    label = name_from(text.removeprefix("#"), "-", ".-").rstrip(".-")
    if len(label) > _LONGEST_LABEL:
        label = f"{label[: _LONGEST_LABEL - 9]}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    return f"{key}-{label}"
