"""New meshes from old ones."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Mesh, Sway
from assetgen.core.arrays import unit
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import require_vertices
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.grid import repeat_triangles


def transform(mesh: Mesh, matrices: ArrayLike) -> Mesh:
    """One copy of the mesh for each (4, 4) matrix, merged, with its wind data carried along."""
    stack = np.asarray(matrices, np.float32).reshape(-1, 4, 4)
    copies, count = len(stack), len(mesh.positions)
    require_vertices(copies * count)
    linear = stack[:, :3, :3].transpose(0, 2, 1)
    triangles = repeat_triangles(mesh.triangles, count, copies).reshape(copies, -1, 3)
    mirrored = np.linalg.det(linear) < 0
    triangles[mirrored] = triangles[mirrored, :, ::-1]
    sway = mesh.sway
    if sway is not None:
        taller = np.linalg.norm(linear[:, 1], axis=1)
        curl = sway.curl @ linear[:, ::2, ::2] / taller[:, None, None]
        limb = rise = None
        if sway.limb is not None and sway.rise is not None:
            limb, rise = (sway.limb @ linear).reshape(-1, 3), np.outer(taller, sway.rise).ravel()
        sway = Sway(
            np.tile(sway.weight, copies),
            (sway.stem @ linear).reshape(-1, 3),
            curl.reshape(-1, 2),
            np.tile(sway.hanging, copies),
            limb,
            rise,
        )
    return Mesh(
        (mesh.positions @ linear + stack[:, None, :3, 3]).reshape(-1, 3),
        triangles.reshape(-1, 3),
        unit(mesh.normals @ np.linalg.inv(stack[:, :3, :3])).reshape(-1, 3),
        np.tile(mesh.uvs, (copies, 1)),
        sway,
        None if mesh.tints is None else np.tile(mesh.tints, (copies, 1)),
    )


def merge(*meshes: Mesh) -> Mesh:
    """One mesh from several. Beside meshes with wind weights, those without stay still.

    Beside layered meshes, plain strands become leaves and vines whose anchors keep still.
    """
    counts = [len(mesh.positions) for mesh in meshes]
    require_vertices(sum(counts))
    starts = np.cumsum([0, *counts[:-1]])
    sway = None
    if any(mesh.sway for mesh in meshes):
        sets = [
            mesh.sway.packed() if mesh.sway else np.zeros((count, 2 * Sway.UV_SETS))
            for mesh, count in zip(meshes, counts, strict=True)
        ]
        table = np.zeros((sum(counts), max(each.shape[1] for each in sets)), np.float32)
        for each, at in zip(sets, starts, strict=True):
            table[at : at + len(each), : each.shape[1]] = each
        sway = Sway.unpacked(table)
    tints = None
    if any(mesh.tints is not None for mesh in meshes):
        tints = np.concatenate(
            [np.ones_like(mesh.positions) if mesh.tints is None else mesh.tints for mesh in meshes]
        )
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.triangles + at for mesh, at in zip(meshes, starts, strict=True)]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        sway,
        tints,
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
    return replace(mesh, sway=sway)


def hang(mesh: Mesh) -> Mesh:
    """Upside down, hanging from the origin, so that the wind lifts it."""
    hung = transform(mesh, np.diag([-1, -1, 1, 1]))
    if hung.sway is None:
        return hung
    return replace(hung, sway=replace(hung.sway, hanging=1 - hung.sway.hanging))
