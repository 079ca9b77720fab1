"""coverage.glsl in NumPy. Vectors are columns, (3, n), which NumPy handles faster than rows."""

from collections.abc import Iterator

import numpy as np

from assetgen.asset import Material, Texture
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.effects import Coverage
from assetgen.meshes.box_uvs import TRIPLANAR_AXES


def dot(a: Array, b: Array) -> Array:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def normalised(vectors: Array) -> Array:
    return vectors / np.maximum(np.sqrt(dot(vectors, vectors)), 1e-30)


def flattened(vectors: Array, normal: Array) -> Array:
    """Unit vectors at right angles to the normal."""
    return normalised(vectors - normal * dot(vectors, normal))


class Shading:
    def __init__(self, material: Material, cover: Coverage, footprint: float) -> None:
        """`footprint` is the distance between samples: in metres if triplanar, else in UV."""
        self._cover = cover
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

    def mapped(self, normal: Array, uv: Array, right: Array, up: Array) -> tuple[Array, Array]:
        """Linear colour and normal where the mesh's UVs place the textures."""
        return self._mixed(normal, self._layers(normal, uv, right, up))

    def overlay(self, normal: Array, uv: Array) -> tuple[Array, Array]:
        """The cover's own linear colour and its amount, where the mesh's UVs place the textures."""
        tint = colours.linear(self._cover.overlay_tint)[:3, None]
        return self._overlay(uv) * tint, _amount(self._cover, normal, normal, self._mask(uv)[0])

    def projected(self, normal: Array, position: Array) -> tuple[Array, Array]:
        """The same where three planes do."""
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

        def tilted() -> Iterator[Array]:
            for layer in (self._main_normal, self._overlay_normal):
                x, y, z = layer(uv) * 2 - 1
                yield normalised(x * right + y * up + z * normal)

        return np.concatenate([self._main(uv), self._overlay(uv), *tilted(), self._mask(uv)])

    def _mixed(self, normal: Array, layers: Array) -> tuple[Array, Array]:
        cover = self._cover
        main, overlay, bumped, overlay_normal, (mask,) = np.split(layers, [3, 6, 9, 12])
        bumped = normalised(bumped)
        amount = _amount(cover, normal, bumped, mask)
        main_tint, overlay_tint = (
            colours.linear(tint)[:3, None] for tint in (cover.main_tint, cover.overlay_tint)
        )
        colour = mix(main * main_tint, overlay * overlay_tint, amount)
        return colour, normalised(mix(bumped, normalised(overlay_normal), amount))


def _amount(cover: Coverage, normal: Array, bumped: Array, mask: Array) -> Array:
    direction = np.array(cover.direction, np.float32)
    d = dot(normalised(mix(normal, bumped, cover.break_up)), direction)
    d += cover.break_up * (mask - 0.5) * np.linalg.norm(direction)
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
        self._empty, self._tiling, self._offset = (
            np.array(each, np.float32)[:, None] for each in (empty, tiling, offset)
        )

    def __call__(self, uv: Array) -> Array:
        if self._sampler is None:
            return self._empty.repeat(uv.shape[1], axis=1)
        return self._sampler(uv * self._tiling + self._offset)
