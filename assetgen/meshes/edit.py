"""New meshes from old ones."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh, Sway
from assetgen.asset.attributes import (
    completed,
    shared_names,
    transformed,
)
from assetgen.core.arrays import unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.grid import repeat_triangles


def transform(mesh: Mesh, matrices: ArrayLike) -> Mesh:
    """One copy of the mesh for each (4, 4) matrix, merged, with its attributes carried along."""
    stack = np.asarray(matrices, np.float32).reshape(-1, 4, 4)
    copies, count = len(stack), len(mesh.positions)
    require_vertices(copies * count)
    linear = stack[:, :3, :3].transpose(0, 2, 1)
    triangles = repeat_triangles(mesh.triangles, count, copies).reshape(copies, -1, 3)
    mirrored = np.linalg.det(linear) < 0
    triangles[mirrored] = triangles[mirrored, :, ::-1]
    return Mesh(
        (mesh.positions @ linear + stack[:, None, :3, 3]).reshape(-1, 3),
        triangles.reshape(-1, 3),
        unit(mesh.normals @ np.linalg.inv(stack[:, :3, :3])).reshape(-1, 3),
        np.tile(mesh.uvs, (copies, 1)),
        attributes=transformed(mesh.attributes, stack),
    )


def merge(*meshes: Mesh) -> Mesh:
    """One mesh from several. Those that lack an attribute get its default.

    So beside meshes with wind weights, those without stay still. Beside layered meshes, plain
    strands become leaves and vines whose anchors keep still.
    """
    counts = [len(mesh.positions) for mesh in meshes]
    require_vertices(sum(counts))
    starts = np.cumsum([0, *counts[:-1]])
    names = shared_names([mesh.attributes for mesh in meshes])
    filled = [completed(mesh.attributes, names, len(mesh.positions)) for mesh in meshes]
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.triangles + at for mesh, at in zip(meshes, starts, strict=True)]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        attributes={name: np.concatenate([each[name] for each in filled]) for name in names},
    )


def normals_up(mesh: Mesh) -> Mesh:
    """Lit like the ground it stands on. Pair it with `Foliage(flip_back_faces=False)`."""
    return replace(mesh, normals=np.broadcast_to((0.0, 1.0, 0.0), mesh.positions.shape))


def sway_by_height(mesh: Mesh) -> Mesh:
    """Wind weights that grow from the lowest point up. Each vertex is anchored straight below."""
    rise = mesh.positions[:, 1] - mesh.positions[:, 1].min()
    if not rise.any():
        raise AssetgenError("A mesh with no height cannot take wind weights from its height.")
    stem = rise[:, None] * np.array([0, 1, 0], np.float32)
    sway = Sway(TIP_WEIGHT * rise / rise.max(), stem, np.zeros((len(rise), 2)), 0 * rise)
    return mesh.replace(sway=sway)


def hang(mesh: Mesh) -> Mesh:
    """Upside down, hanging from the origin, so that the wind lifts it."""
    hung = transform(mesh, np.diag([-1, -1, 1, 1]))
    if hung.sway is None:
        return hung
    return hung.with_attributes(hanging=1 - hung.sway.hanging)
