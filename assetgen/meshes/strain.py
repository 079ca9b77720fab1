"""How much the wind stretches and tears a model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Part, Texture
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.effects import SceneWind
from assetgen.meshes.blowing import blown

_MOMENTS, _EDGES, _PAIRS = 24, 1500, 300


@dataclass(frozen=True)
class Strain:
    """Each is the worst as one tile of the gust map blows past."""

    stretch: Array
    """For a sample of the edges that can move, the change in length as a share of that length."""
    tear: float
    """How far vertices that were in one place part, as a share of the model's size."""


def strain(parts: Sequence[Part], scene: SceneWind, gusts: Texture) -> Strain:
    """Every part must have wind."""
    meshes = [part.mesh for part in parts]
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)])
    rest = np.concatenate([part.mesh.positions + np.array(part.at) for part in parts])
    weight = np.concatenate([mesh.attributes["weight"] for mesh in meshes])
    faces = np.concatenate(
        [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
    )
    size = float(np.ptp(box(rest), axis=0).max())
    one, two = _likeliest_to_part(parts, rest, faces, size)
    if (moves := (weight > 0)[faces].any(axis=1)).any():
        faces = faces[moves]
    edges = np.random.default_rng(0).choice(faces.size, min(faces.size, _EDGES), replace=False)
    a, b = faces[edges // 3, edges % 3], faces[edges // 3, edges % 3 - 1]

    rows, places = np.unique(np.concatenate([a, b, one, two]), return_inverse=True)
    # Each moment is from another pass of the tile, so that the swings fall out of step with it.
    seconds = np.arange(_MOMENTS) * (1 + 1 / _MOMENTS) * scene.scale / max(scene.speed, 0.1)
    moved = np.empty((_MOMENTS, len(rows), 3))
    bounds = np.searchsorted(rows, starts)
    for part, start, own in zip(parts, starts, map(slice, bounds, bounds[1:]), strict=False):
        if len(rows[own]):
            assert part.material.wind
            chosen = part.mesh.with_vertices(rows[own] - start, [[0, 0, 0]])
            moved[:, own] = blown(chosen, part.material.wind, scene, gusts, seconds) + part.at
    lengths = np.linalg.norm(rest[a] - rest[b], axis=1)
    a, b, one, two = np.split(places, np.cumsum([len(a), len(b), len(one)]))
    change = np.abs(np.linalg.norm(moved[:, a] - moved[:, b], axis=2) - lengths).max(axis=0)
    gap = np.linalg.norm(moved[:, one] - moved[:, two], axis=2).max(initial=0)
    # Float32 cannot tell the length of a very short edge.
    return Strain(change / np.maximum(lengths, 1e-4 * size), float(gap / size))


def _likeliest_to_part(
    parts: Sequence[Part], rest: Array, faces: Array, size: float
) -> tuple[Array, Array]:
    """Of the pairs of vertices in one place, those whose wind differs most."""
    used = np.flatnonzero(np.bincount(faces.ravel()))
    x, y, z = ((rest[used] - box(rest)[0]) / size * 1e6).astype(np.int64).T
    order = np.argsort(place := x << 42 | y << 21 | z, kind="stable")
    same = np.diff(place[order]) == 0
    one, two = used[order[:-1][same]], used[order[1:][same]]
    winds, marks = [*dict.fromkeys(part.material.wind for part in parts)], []
    for part in parts:
        given = part.mesh.attributes
        mark = given["weight"] * (1 + winds.index(part.material.wind)) + given.get("rise", 0) / size
        marks.append(mark + (given["stem"] + 1.7 * given.get("limb", 0)) @ (1, 1.3, 1.9) / size)
    mark = np.concatenate(marks)
    differ = np.abs(mark[one] - mark[two])
    worst = np.argsort(-differ, kind="stable")[: min(_PAIRS, np.count_nonzero(differ))]
    return one[worst], two[worst]
