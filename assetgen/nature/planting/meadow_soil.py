"""The colour of the ground under a meadow, which its far blades take on."""

import numpy as np

from assetgen.asset import Material
from assetgen.bakes.sampler import Sampler
from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.effects import Ground
from assetgen.effects.ground.pattern import base_stain
from assetgen.nature.planting.habitat import Habitat, LayerMaps
from assetgen.nature.planting.level import Level


def soil_colours(habitat: Habitat, maps: LayerMaps, corner: tuple[int, int], grows: Array) -> Array:
    """sRGB at half the size of `grows`, which is the part of the maps from that row and column.

    It comes from where grass grows, so that no path's colour leaks in.
    """
    whole, level = maps.grid, habitat.site.level
    halves = [((np.arange(n // 2 + 1) + 0.5) * n / (n // 2 + 1)).astype(int) for n in grows.shape]
    rows, columns = np.meshgrid(*halves, indexing="ij")
    if not (used := grows[rows, columns]).any():
        rows, columns = np.indices(grows.shape)
        used = grows
    at = rows[used] + corner[0], columns[used] + corner[1]
    x, z = whole.centres(*at)
    found = _colours(level, np.array([x, maps.height[at], z]), maps.faces[at], 2 * whole.cell)
    soil = np.tile(np.median(found[:: 1 + len(found) // 4096], axis=0), (*used.shape, 1))
    soil[used] = found
    return colours.to_srgb(soil.clip(0, 1))


def _colours(level: Level, at: Array, faces: Array, spacing: float) -> Array:
    """The ground effect shows its base layer in patches of dry and lush, and not its texture."""
    found, plain = np.empty((len(faces), 3), np.float32), np.ones(len(faces), bool)
    for worn in {
        each.material for each in level.parts if isinstance(each.material.surface, Ground)
    }:
        own = np.array([part.material is worn for part in level.parts])[level.part_of[faces]]
        found[own] = _base_colour(level, worn, at[:, own], faces[own], spacing)
        plain &= ~own
    found[plain] = level.colours(at[:, plain], faces[plain])
    return found


def _base_colour(level: Level, worn: Material, at: Array, faces: Array, spacing: float) -> Array:
    """(n, 3) as ground.glsl has it, where one pixel is `spacing` metres."""
    ground = worn.surface
    assert isinstance(ground, Ground)
    splat, wetness = worn.maps.get("splat"), np.ones(1)
    if splat and splat.alpha is not None:
        corner, extent = np.reshape(ground.splat_box, (2, 2, 1))
        uvs = (at[::2] - corner) / extent if (extent > 0).all() else _uvs(level, at, faces)
        wetness = Sampler(splat.replace(pixels=splat.alpha), 0, channels=1)(uvs)[0]
    base = np.array(Ground.slots["base"].empty)
    if "base" in worn.maps:
        base = Sampler(worn.maps["base"], 2)(np.zeros((2, 1)))[:, 0]
    tint = colours.linear(ground.tint)[:3] * level.vertex_colours(at, faces)
    return np.asarray(base * tint * base_stain(ground, at, spacing, wetness))


def _uvs(level: Level, at: Array, faces: Array) -> Array:
    """(2, n) at points on these faces."""
    x, z = (level.corners[faces][..., axis] - at[axis][:, None] for axis in (0, 2))
    areas = np.roll(x, 1, 1) * np.roll(z, 2, 1) - np.roll(x, 2, 1) * np.roll(z, 1, 1)
    corners = level.mesh.uvs[level.mesh.triangles[faces]]
    return np.asarray(np.einsum("nc,nck->kn", areas, corners) / areas.sum(axis=1))
