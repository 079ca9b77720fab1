"""Fits the sun's shadow maps: one round a lone thing, or cascades along the view into a scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.renderer import framing
from assetgen.renderer.blocks import MOST_CASCADES

_FINEST_TEXEL = 0.004
_SIDES = (1024, 2048, 4096)
# Casters within a box of this diagonal, in metres, are sharp enough in one map.
_LONE_THING = 30.0
# No cascade is spent on what is nearer than this, and each reaches up to so many times as far.
_NEAREST, _STEP = 5.0, 3.6
_FURTHEST = 150 * _NEAREST
# Sway does not show in a map whose texels are larger, in metres.
_STILL_TEXEL = 0.06
_FLATTEST = 4


@dataclass(frozen=True)
class ShadowMap:
    """A box in the sun's space, whose Z points at the sun, and its square of texels."""

    centre: tuple[float, ...]
    size: tuple[float, ...]
    side: int
    moves: bool = True
    """If not, it shows the casters at time 0, and is kept from frame to frame."""

    @property
    def texel(self) -> float:
        return self.size[0] / self.side

    def projection(self) -> Array:
        scale = 2 / np.array(self.size) * (1, 1, -1)
        projection = np.diag([*scale, 1])
        projection[:3, 3] = -scale * self.centre
        return projection


@dataclass(frozen=True, eq=False)
class Shadows:
    """The maps, nearest first. They lie side by side in one texture."""

    sun_view: Array
    maps: Sequence[ShadowMap]

    @cached_property
    def matrices(self) -> list[Array]:
        """From the world to each map's clip space."""
        return [each.projection() @ self.sun_view for each in self.maps]

    @cached_property
    def lefts(self) -> list[int]:
        return [sum(each.side for each in self.maps[:n]) for n in range(len(self.maps))]

    @property
    def size(self) -> tuple[int, int]:
        return sum(each.side for each in self.maps), max(each.side for each in self.maps)

    @cached_property
    def uniforms(self) -> dict[str, Any]:
        rows = np.zeros((3, MOST_CASCADES, 4))
        for n, (each, left) in enumerate(zip(self.maps, self.lefts, strict=True)):
            x, y, z = each.size
            half = each.side / 2
            rows[0, n] = 2 / x, 2 / y, -2 / z, max(x, y) / each.side
            rows[1, n] = *each.centre, 1 / half
            rows[2, n] = np.divide((left + half, half, half, half), self.size * 2)
        return {
            "u_shadow_matrix": self.matrices[0],
            "u_sun_view": self.sun_view,
            "u_cascade_count": len(self.maps),
            "u_cascade_scales": rows[0],
            "u_cascade_centres": rows[1],
            "u_cascade_places": rows[2],
        }


@dataclass(frozen=True)
class Frustum:
    pose: Array
    half_lens: Array
    """Half the picture's width and height, a metre from the eye."""

    def slice(self, near: float, far: float) -> Array:
        """The eight corners of what is seen between two depths."""
        rays = _RAYS * (*self.half_lens, 1) @ self.pose[:3, :3].T
        return np.concatenate([rays * near, rays * far]) + self.pose[:3, 3]


_RAYS = np.array([(x, y, -1.0) for x in (-1, 1) for y in (-1, 1)])


def fitted(
    casters: Array, floor: float, reach: float, sun_view: Array, frustum: Frustum, quick: bool
) -> Shadows:
    """Maps for a box of casters, which shade ground down to `floor` and within `reach`.

    `quick` asks for small maps wherever they have to be drawn for every frame.
    """
    turn, corners = sun_view[:3, :3].T, framing.corners(casters)
    lit = box(corners @ turn)
    eye, ahead = frustum.pose[:3, 3], -frustum.pose[:3, 2]
    near = max(float(np.linalg.norm(np.clip(eye, *casters) - eye)), _NEAREST)
    far = float(((corners - eye) @ ahead).max())
    span = float(np.linalg.norm(casters[1] - casters[0]))
    if span < _LONE_THING or span < far < _STEP * near:
        return Shadows(sun_view, [_round(lit, quick)])

    far = max(min(reach, max(_FURTHEST, _STEP**3 * near)), 2 * _NEAREST)
    near = min(near, far / 2)
    count = int(np.clip(np.ceil(np.log(far / near) / np.log(_STEP)), 1, MOST_CASCADES))
    ends = [0.0, *(near * (far / near) ** (n / count) for n in range(1, count + 1))]
    maps = []
    for n in range(count):
        seen = frustum.slice(0.85 * ends[n], ends[n + 1])
        bounds = box(seen)
        bounds[:, 1] = np.clip(bounds[:, 1], floor, casters[1, 1])
        low, high = np.array([box(seen @ turn), box(framing.corners(bounds) @ turn)]).swapaxes(0, 1)
        low, high = low.max(axis=0), high.min(axis=0)
        # What lies beside all casters is lit, while what lies behind them needs its depth.
        low[:2], high[:2] = np.maximum(low, lit[0])[:2], np.minimum(high, lit[1])[:2]
        maps.append(_steady(low, np.maximum(high, low), n == 0, quick))
    return Shadows(sun_view, maps)


def _round(lit: Array, quick: bool) -> ShadowMap:
    size = lit[1] - lit[0]
    # Square, with a rim for the soft edge.
    width = max(float(size[:2].max()) * 1.08, 1e-6)
    side = next((each for each in _SIDES if each * _FINEST_TEXEL >= width), _SIDES[-1])
    depth = max(float(size[2]) * 1.02, width * 0.01)
    return ShadowMap(tuple(lit.mean(axis=0)), (width, width, depth), _SIDES[0] if quick else side)


def _steady(low: Array, high: Array, is_nearest: bool, quick: bool) -> ShadowMap:
    """A map that moves by whole texels and seldom, so that its shadows do not crawl."""
    size = np.maximum(high - low, max((high - low)[:2].max() / _FLATTEST, 1))
    size = 2 ** (np.ceil(3 * np.log2(size * 1.15)) / 3)
    step = size / 16
    centre = np.round((low + high) / 2 / step) * step
    moves = is_nearest or bool(size[0] / _SIDES[0] < _STILL_TEXEL)
    side = _SIDES[0] if quick and moves else _SIDES[1]
    return ShadowMap(tuple(centre.tolist()), tuple(size.tolist()), side, moves)
