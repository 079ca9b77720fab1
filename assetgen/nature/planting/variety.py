"""How scattered plants differ: one by one, in clumps, and in broad patches."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.asset.instances import RECORD, ROTATION_ONE, TINT_ONE
from assetgen.core.arrays import Array, unit
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.images.noise.fractal import noise
from assetgen.nature.planting.roots import chances

# Clumps along a side of the table, before their pattern repeats.
_SIDE = 256
_WARM = np.array([[0.62], [0.1], [-0.05]], np.float32)


@dataclass(frozen=True)
class Variety(Replaceable):
    scale: float = 1.0
    scale_variation: float = 0.5
    """Sizes lie within this share of `scale`, either way."""
    tilt: float = 26.0
    """The furthest that a plant leans, in degrees."""
    tint_variation: float = 0.7
    clumping: float = 0.7
    """The share of size, lean and tint that a plant takes from its clump."""
    clump_size: float = 0.7
    """Metres."""
    align: float = 0.0
    """0 grows straight up, and 1 square to the ground."""

    def __post_init__(self) -> None:
        shares = (self.tint_variation, self.clumping, self.align, self.tilt / 90)
        sizes = self.scale > 0 and self.clump_size > 0 and 0 <= self.scale_variation < 1
        if not (sizes and all(0 <= share <= 1 for share in shares)):
            raise AssetgenError(
                "Variety needs scale and clump_size above 0, scale_variation from 0 to under 1, "
                f"tilt from 0 to 90, and the rest from 0 to 1, not {self}."
            )


class Varier:
    """Gives each scattered plant its size, turn and tint, one batch of roots at a time."""

    def __init__(self, rng: Random, variety: Variety) -> None:
        self.variety, self.stream = variety, rng.stream("plants")
        clumps = rng.stream("clumps")
        self.centres = clumps.uniform(0.1, 0.9, (2, _SIDE**2)).astype(np.float32)
        self.traits = _traits(clumps, _SIDE**2)
        for trait, frequency in enumerate((28, 20, 36)):
            patches = noise(rng.child(trait), _SIDE, frequency=frequency, octaves=2).ravel()
            self.traits[trait] = (0.55 * self.traits[trait] + 3 * (patches - 0.5)).clip(-1, 1)

    def records(self, points: Array, normals: Array, keys: Array | None = None) -> Array:
        """The instance records for (3, n) roots, given the ground's (n, 3) normals there.

        With `keys`, each plant's chances follow from its own key, and not from its turn.
        """
        variety, count = self.variety, points.shape[1]
        clump, outward = self._clumps(points[::2] / variety.clump_size)
        shared = self.traits.take(clump, axis=1)
        # A clump is a dome: taller in the middle, and splayed at the rim.
        shared[0] = np.maximum(shared[0] + 0.15 - np.square(outward).sum(axis=0), -1).clip(max=1)
        shared[3:] = 0.7 * shared[3:] + 0.9 * outward
        if keys is None:
            drawn = self.stream.random((6, count), np.float32)
        else:
            drawn = np.array([chances(keys, draw) for draw in range(6)])
        own = drawn[:5] * 2 - 1
        size, warmth, light, x, z = own + (shared - own) * variety.clumping

        lean = np.hypot(x, z) + 1e-9
        angle = np.minimum(lean, 1) * float(np.radians(variety.tilt))
        up = np.stack([x / lean * np.sin(angle), np.cos(angle), z / lean * np.sin(angle)])
        turn = drawn[5] * np.pi
        rotation = _tipped(up, (0, np.sin(turn), 0, np.cos(turn)))
        if variety.align:
            level = np.array([0, 1 - variety.align, 0], np.float32)
            rotation = _tipped(unit(normals * variety.align + level).T, rotation)
        tint = 1 + variety.tint_variation * (_WARM * warmth + 0.45 * light)

        records = np.empty(count, RECORD)
        records["position"] = points.T
        records["rotation"] = np.rint(np.stack(rotation) * ROTATION_ONE).T
        records["scale"] = variety.scale * (1 + variety.scale_variation * size)
        records["tint"][:, :3] = np.rint(tint * TINT_ONE).clip(0, 255).T
        records["tint"][:, 3] = 255
        return records

    def _clumps(self, places: Array) -> tuple[Array, Array]:
        """The nearest of four centres round each of (2, n) places, and the way from it."""
        corner = np.floor(places - 0.5)
        within, (column, row) = places - corner, corner.astype(np.int64)
        steps = np.array([[0, 1, 0, 1], [0, 0, 1, 1]], np.int8)[..., None]
        cells = ((row + steps[1]) & (_SIDE - 1)) * _SIDE + ((column + steps[0]) & (_SIDE - 1))
        ways = within[:, None] - steps - self.centres.take(cells, axis=1)
        nearest = np.square(ways).sum(axis=0).argmin(axis=0) * len(row) + np.arange(len(row))
        return cells.take(nearest), ways.reshape(2, -1).take(nearest, axis=1)


def _traits(stream: "np.random.Generator", count: int) -> Array:
    """Random traits, (5, count) in -1..1: size, warmth, lightness, and lean along X and Z."""
    return stream.random((5, count), np.float32) * 2 - 1


def _tipped(up: Array, rotation: tuple[Array | int, ...]) -> tuple[Array, ...]:
    """Quaternions `rotation`, followed by the shortest turn that takes +Y to (3, n) `up`."""
    # The nudge gives straight down an axis to turn about.
    a, c, d = up[2] + 1e-9, -up[0], 1 + up[1]
    length = np.sqrt(a * a + c * c + d * d)
    a, c, d = a / length, c / length, d / length
    x, y, z, w = rotation
    return (
        d * x + a * w - c * y,
        d * y + c * x - a * z,
        d * z + c * w + a * y,
        d * w - a * x - c * z,
    )
