"""The colours of grass blades, along them and across them."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import srgb
from assetgen.core.copying import Replaceable

STEPS = 256
_ALONG = np.linspace(0, 1, STEPS, dtype=np.float32)


@dataclass(frozen=True)
class BladeColours(Replaceable):
    root: str = "#3b6b26"
    tip: str = "#b2d455"
    dry: str = "#d8c27a"
    dryness: float = 0.0
    """Share of the blades that have dried."""
    variation: float = 0.0
    """How far blades differ in hue and brightness."""

    def along(self, rng: Random, count: int) -> Array:
        """The colours of `count` blades from root to tip, as (3, count, STEPS) sRGB in 0..1."""

        def draw(name: str) -> Array:
            return rng.stream(name).random((count, 1), np.float32)

        root, tip, dry = (
            srgb(colour)[:3, None, None] for colour in (self.root, self.tip, self.dry)
        )
        fresh = mix(root, tip, 1 - (1 - _ALONG) ** 1.35)
        warmth = (draw("warmth") * 2 - 1) * np.array([0.2, 0.03, -0.1], np.float32)[:, None, None]
        brightness = (draw("brightness") * 2 - 1) * 0.16
        fresh = fresh * (1 + self.variation * (warmth + brightness))
        # Blades dry from the tip down, so those just short of drying have only a pale tip.
        parched = smoothstep(-0.12, 0.06, self.dryness * 1.18 - 0.12 - draw("dryness"))
        some = parched.nonzero()[0]
        parched, straw = parched[some], dry * (0.62 + 0.38 * _ALONG) * (1 + brightness[some])
        reach = (2 * parched - (1 - _ALONG) * 1.6 * (1 - parched)).clip(0, 1)
        fresh[:, some] = mix(fresh[:, some], straw, reach)
        return fresh.clip(0, 1, out=fresh)


def across(u: Array) -> Array:
    """Brightness from one edge (0) to the other (1): a blade is folded along a pale midrib."""
    midrib = np.exp(-(((u - 0.5) / 0.06) ** 2))
    return 0.86 + 0.11 * smoothstep(0.42, 0.54, u) + 0.05 * midrib + 0.03 * np.abs(2 * u - 1) ** 3


def blade_texture(rng: Random, colours: BladeColours) -> Texture:
    """An opaque texture for blade meshes: the tip at the top, with a midrib and fine veins."""
    u = (np.arange(64) + 0.5) / 64
    veins = 1 + 0.012 * np.cos(u * 2 * np.pi * 10)
    return Texture(colours.along(rng, 1).T[::-1] * (across(u) * veins)[:, None])
