"""Named random streams: changing one parameter leaves unrelated choices alone."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array


@dataclass(frozen=True)
class Random:
    """`rng.stream("heights")` starts the same numbers for the same seed and name, every time."""

    seed: int = 0
    path: tuple[str, ...] = ()

    def child(self, name: str | int) -> "Random":
        """Streams of its own, for one of several things that use the same names."""
        return Random(self.seed, (*self.path, str(name)))

    def textures(self, texture_seed: int | None) -> "Random":
        """The streams to paint with: these, or those that all builds of that texture seed share."""
        return self if texture_seed is None else Random(texture_seed)

    def stream(self, name: str | int) -> "np.random.Generator":
        key = hashlib.sha256(repr((int(self.seed), *self.path, str(name))).encode()).digest()
        # As words, since NumPy is slow to split a long integer into them.
        return np.random.Generator(np.random.PCG64(np.frombuffer(key, ">u4")[::-1].astype("u4")))


def drawer(rng: Random, count: int) -> Callable[[str, float, float], Array]:
    """`draw(name, low, high)` gives `count` uniform numbers from the stream of that name."""
    return lambda name, low, high: rng.stream(name).uniform(low, high, count)
