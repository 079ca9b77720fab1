"""Turns the curves of grass blades into meshes."""

from dataclasses import replace

import numpy as np

from assetgen.asset import Mesh, Strands, Sway
from assetgen.core.arrays import unit
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.grid import grid_triangles, repeat_triangles


def blades(strands: Strands, roundness: float = 0.5) -> Mesh:
    """A mesh of tapering strips, one a strand. `roundness` leans the normals towards the edges."""
    count, points = strands.half_width.shape
    step = np.arange(2 * points - 1) // 2
    edge = np.append(np.tile([-1.0, 1.0], points - 1), 0.0)
    t = np.tile(step / (points - 1), count)

    side = strands.side[:, step] * edge[:, None]
    across = side * strands.half_width[:, step, None]
    positions = strands.spine[:, step] + across
    # U follows the true width, so that the midrib runs straight through the tapering quads.
    u = 0.5 + 0.5 * edge * (strands.half_width / strands.half_width.max(1, keepdims=True))[:, step]
    return Mesh(
        positions.reshape(-1, 3),
        repeat_triangles(grid_triangles(points - 1, 1)[:-1], len(step), count),
        unit(strands.facing[:, step] + side * roundness).reshape(-1, 3),
        np.stack([u.ravel(), 1 - t], axis=1),
        Sway(
            weight=t * TIP_WEIGHT,
            stem=(positions - strands.spine[:, :1]).reshape(-1, 3),
            curl=strands.curl.repeat(len(step), axis=0),
            hanging=np.zeros_like(t),
        ),
        attributes={"across": across.reshape(-1, 3)},
    )


def blades_like(strands: Strands, detailed: Mesh, roundness: float = 0.5) -> Mesh:
    """A LOD with the area and mean colour of `detailed`, so that far grass looks no thinner."""
    area, mean_v = _area_and_mean_v(detailed)
    gain = area / _area_and_mean_v(blades(strands, roundness))[0]
    mesh = blades(replace(strands, half_width=strands.half_width * gain), roundness)
    # Fewer segments move the area towards the dark root.
    return mesh.replace(uvs=mesh.uvs * (1, min(mean_v / _area_and_mean_v(mesh)[1], 1)))


def _area_and_mean_v(mesh: Mesh) -> tuple[float, float]:
    areas = mesh.areas()
    return areas.sum(), np.average(mesh.uvs[mesh.triangles, 1].mean(axis=1), weights=areas)
