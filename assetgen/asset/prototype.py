"""Measures of a field's prototype, from which its LODs and thinning are worked out."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Part, Scatter

# Fitted to the screen coverage of rendered fields.
_HIDING = 0.3


def leaf_area(parts: Iterable[Part]) -> float:
    """Square metres of foliage, less what is cut away."""
    total = 0.0
    for part in parts:
        if part.material.shader.lighting == "leaf":
            texture = part.material.texture
            solid = 1.0
            if texture is not None and texture.alpha is not None:
                solid = float(texture.pixels[::4, ::4, -1].mean()) / texture.peak
            total += solid * float(part.mesh.areas().sum())
    return total


def seen_area(parts: Iterable[Part]) -> float:
    """For comparing LODs of blades. Area near the root counts for less, as neighbours hide it."""
    total = 0.0
    for mesh in (part.mesh for part in parts):
        from_root = np.linalg.norm(mesh.positions[mesh.triangles].mean(axis=1), axis=1)
        total += float(mesh.areas() @ from_root**_HIDING)
    return total


def height(parts: Iterable[Part]) -> float:
    return max(1e-3, *(float(part.mesh.positions[:, 1].max()) for part in parts))


@dataclass(frozen=True)
class Measures:
    height: float
    """Of the prototype, unscaled."""
    size: float
    width: float
    """Of a typical copy, and of one of its blades."""
    thins: bool
    """Whether it is all blades, so that fewer and wider ones can stand in."""
    fullness: list[float]
    """For each level, the widening that makes up for the area that it lacks."""
    leaf_area: float
    """Per area of ground."""
    fades: bool
    """Whether its last level is an impostor, so that each level is dithered into the next."""
    pace: int
    """The levels that it goes down each time that the distance doubles."""


def measures_of(scatter: Scatter) -> Measures:
    records, finest = scatter.instances.records, scatter.levels[0]
    scale = float(records["scale"][:: 1 + len(records) // 4096].mean())
    tall = height(finest)
    size = scale * max(tall, *(float(np.ptp(part.mesh.positions, 0).max()) for part in finest))
    thins = all("across" in part.mesh.attributes for part in scatter.all_parts)
    # A tuft's blades are about a twentieth of its size.
    width = size / 20
    if thins:
        across = np.concatenate([part.mesh.attributes["across"] for part in finest])
        width = 2 * scale * float(np.linalg.norm(across, axis=1).max()) or width
    seen = [seen_area(level) if thins else 1.0 for level in scatter.levels]
    low, high = scatter.instances.spread.boxes.astype(float).swapaxes(0, 1)
    ground = float(np.maximum(high - low, size)[:, ::2].prod(axis=1).sum())
    leaves = leaf_area(finest) * scale**2 * len(records) / ground
    last = len(scatter.levels) - 1
    fades = last > 0 and all(p.material.surface.group == "impostor" for p in scatter.levels[-1])
    # An impostor is as sharp as a mesh at half the pixels at which meshes start to lose detail.
    pace = last if fades else 1
    fullness = [seen[0] / area for area in seen]
    return Measures(tall, size, width, thins, fullness, leaves, fades, pace)
