"""coverage.glsl in NumPy. Vectors are columns, (3, n), which NumPy handles faster than rows."""

import math
from typing import NamedTuple

import numpy as np

from assetgen.asset import Material, Texture
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.effects import Coverage
from assetgen.meshes.box_uvs import TRIPLANAR_AXES


class Texels(NamedTuple):
    """Some texels of a square image that spans a box of UVs."""

    numbers: Array
    side: int
    low: Array
    high: Array

    def uvs(self, chosen: Array | slice = slice(None)) -> Array:
        numbers = self.numbers[chosen]
        row = numbers // self.side
        centres = np.array([numbers - row * self.side, row], np.float32) + 0.5
        return centres * ((self.high - self.low) / self.side)[:, None] + self.low[:, None]

    def are_those_of(self, texture: Texture) -> bool:
        box = [*self.low.tolist(), *self.high.tolist()]
        return box == [0, 0, 1, 1] and texture.pixels.shape[:2] == (self.side, self.side)


def dot(a: Array, b: Array) -> Array:
    total = a[0] * b[0]
    total += a[1] * b[1]
    total += a[2] * b[2]
    return total


def normalised(vectors: Array) -> Array:
    return vectors / (np.sqrt(dot(vectors, vectors)) + 1e-30)


def flattened(vectors: Array, normal: Array) -> Array:
    """Unit vectors at right angles to the normal."""
    return normalised(vectors - normal * dot(vectors, normal))


class Shading:
    def __init__(self, material: Material, cover: Coverage, footprint: float) -> None:
        """`footprint` is the distance between samples: in metres if triplanar, else in UV."""
        self._cover = cover
        self._main_tint, self._overlay_tint = (
            colours.linear(tint)[:3, None].astype(np.float32)
            for tint in (cover.main_tint, cover.overlay_tint)
        )
        main, over = (
            (cover.main_tiling, cover.main_offset),
            (cover.overlay_tiling, cover.overlay_offset),
        )
        maps, empty = material.maps.get, {name: slot.empty for name, slot in cover.slots.items()}
        self._main = _Layer(material.texture, (1, 1, 1), *main, footprint)
        self._main_normal = _Layer(material.normal_map, (0.5, 0.5, 1), *main, footprint)
        self._overlay = _Layer(maps("overlay"), empty["overlay"], *over, footprint)
        self._overlay_normal = _Layer(
            maps("overlay_normal"), empty["overlay_normal"], *over, footprint
        )
        self._mask = _Layer(maps("mask"), empty["mask"][:1], cover.mask_tiling, (0, 0), footprint)

    def mapped(self, uv: Array, normal: Array) -> Array:
        """Linear colour where the mesh's UVs place the textures, with the normal maps flat."""
        facing = dot(normal, np.array(self._cover.direction, np.float32))
        amount = _amount(self._cover, facing, self._mask(uv)[0])
        return mix(self._main(uv) * self._main_tint, self._cover_colour(uv), amount)

    def bumped(self, at: Texels, facing: Array) -> tuple[Array, Array]:
        """Linear colour and the normal, at texels. It and `facing` are in tangent space.

        `facing` is the cover's direction.
        """
        cover = self._cover
        tilt = normalised(self._main_normal.at(at) - 0.5)
        broken = tilt * np.float32(cover.break_up)
        broken[2] += 1 - cover.break_up
        towards = dot(broken, facing) / (np.sqrt(dot(broken, broken)) + 1e-30)
        amount = _amount(cover, towards, self._mask.at(at)[0])
        colour = self._main.at(at)
        colour *= self._main_tint
        # Much of a surface is bare, and the cover's maps are the dearest to read.
        seen = np.flatnonzero(amount > 0)
        if len(seen):
            uv, amount = at.uvs(seen), amount.take(seen)
            bare, bumps = (each.take(seen, axis=1, mode="wrap") for each in (colour, tilt))
            covered = mix(bare, self._cover_colour(uv), amount)
            turned = normalised(mix(bumps, normalised(self._overlay_normal(uv) - 0.5), amount))
            for row, values in zip((*colour, *tilt), (*covered, *turned), strict=True):
                row[seen] = values
        return colour, tilt

    def overlay(self, normal: Array, uv: Array) -> tuple[Array, Array]:
        """The cover's own linear colour and its amount, where the mesh's UVs place the textures."""
        facing = dot(normalised(normal), np.array(self._cover.direction, np.float32))
        return self._cover_colour(uv), _amount(self._cover, facing, self._mask(uv)[0])

    def _cover_colour(self, uv: Array) -> Array:
        return self._overlay(uv) * self._overlay_tint

    def projected(self, normal: Array, position: Array) -> tuple[Array, Array]:
        """Linear colour, and the normal in the mesh's space, where three planes place them."""
        weights = np.maximum(np.abs(normal) - np.float32(0.45), 0)
        weights *= weights * weights
        weights /= weights.sum(axis=0)
        total = np.zeros((13, normal.shape[1]), np.float32)
        for weight, (right, up) in zip(weights, TRIPLANAR_AXES[..., None], strict=True):
            seen = np.flatnonzero(weight)
            at, facing = position.take(seen, axis=1), normal.take(seen, axis=1)
            uv = np.stack([dot(at, right), -dot(at, up)])
            layers = self._layers(facing, uv, right, up) * weight[seen]
            for row, values in zip(total, layers, strict=True):
                row[seen] += values
        return self._mixed(normal, total)

    def _layers(self, normal: Array, uv: Array, right: Array, up: Array) -> Array:
        right, up = flattened(right, normal), flattened(up, normal)
        tilted = (
            _tilted(layer(uv), right, up, normal)
            for layer in (self._main_normal, self._overlay_normal)
        )
        return np.concatenate([self._main(uv), self._overlay(uv), *tilted, self._mask(uv)])

    def _mixed(self, normal: Array, layers: Array) -> tuple[Array, Array]:
        cover = self._cover
        main, overlay, bumped, overlay_normal, (mask,) = np.split(layers, [3, 6, 9, 12])
        bumped = normalised(bumped)
        broken = normalised(mix(normal, bumped, cover.break_up))
        amount = _amount(cover, dot(broken, np.array(cover.direction, np.float32)), mask)
        colour = mix(main * self._main_tint, overlay * self._overlay_tint, amount)
        return colour, normalised(mix(bumped, normalised(overlay_normal), amount))


def _tilted(texel: Array, right: Array, up: Array, normal: Array) -> Array:
    x, y, z = texel * 2 - 1
    return normalised(x * right + y * up + z * normal)


def _amount(cover: Coverage, facing: Array, mask: Array) -> Array:
    """`facing` is the product of the broken-up normal and the cover's direction."""
    d = facing + cover.break_up * math.hypot(*cover.direction) * (mask - 0.5)
    past = d - (1 - cover.intensity)
    edge = smoothstep(-0.5, 0.5, past / max(cover.softness, 1e-6)) if cover.softness else past >= 0
    return edge * d.clip(0, 1) * (cover.intensity > 0)


class _Layer:
    def __init__(
        self,
        texture: Texture | None,
        empty: tuple[float, ...],
        tiling: tuple[float, float],
        offset: tuple[float, float],
        footprint: float,
    ) -> None:
        self._sampler = Sampler(texture, footprint * max(tiling), len(empty)) if texture else None
        self._texture = texture
        self._moves = (*tiling, *offset) != (1, 1, 0, 0)
        self._empty, self._tiling, self._offset = (
            np.array(each, np.float32)[:, None] for each in (empty, tiling, offset)
        )

    def __call__(self, uv: Array) -> Array:
        if self._sampler is None:
            return self._empty.repeat(uv.shape[1], axis=1)
        return self._sampler(uv * self._tiling + self._offset if self._moves else uv)

    def at(self, texels: Texels) -> Array:
        if not (self._sampler and self._texture):
            return self._empty.repeat(len(texels.numbers), axis=1)
        if texels.are_those_of(self._texture) and not self._moves:
            return self._sampler.texels(texels.numbers)
        return self(texels.uvs())
