"""A sphere round each copy of a field. It is far tighter than a box for every size and lean."""

import numpy as np

from assetgen.asset import Part, Scatter
from assetgen.asset.bounds import rest_bounds, swaying_bounds
from assetgen.asset.instances import ROTATION_ONE
from assetgen.asset.layer_travel import layer_travel
from assetgen.core.arrays import Array
from assetgen.renderer.framing import corners


def copy_spheres(scatter: Scatter) -> Array:
    """(copies, 4) centres and radii that hold every LOD in any wind."""
    parts, records = scatter.all_parts, scatter.instances.records
    height = float(rest_bounds(parts)[:, 1].mean())
    radius = max(_furthest(part, np.array([0, height, 0])) for part in parts)
    # Effects other than the wind move a small copy as far as a large one.
    moved = max(sum(np.linalg.norm(e.reach()) for e in part.material.effects) for part in parts)
    x, y, z, w = records["rotation"].T / np.float32(ROTATION_ONE)
    up = 2 * np.array([x * y - z * w, 0.5 - x * x - z * z, y * z + x * w])
    centres = records["position"] + (up * (height * records["scale"])).T
    return np.column_stack([centres, radius * records["scale"] + moved]).astype(np.float32)


def _furthest(part: Part, centre: Array) -> float:
    sway, wind = part.mesh.sway, part.material.wind
    away = np.linalg.norm(part.mesh.positions - centre, axis=1)
    if sway is None or wind is None:
        return float(away.max())
    if sway.layered:
        carried, swung = layer_travel(sway, wind)
        return float((away + carried + swung).max())
    return float(np.linalg.norm(corners(swaying_bounds([part])) - centre, axis=1).max())
