"""Scatters as plain meshes, for engines and tools without instancing."""

from dataclasses import replace

import numpy as np

from assetgen.asset import Asset, Material, Mesh, Part
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import MAX_VERTICES
from assetgen.meshes.edit import merge, transform


def merge_scatters(asset: Asset) -> Asset:
    """The asset with each chunk of each scatter as a named part, at every LOD."""
    if not asset.scatters:
        return asset
    own = (asset.parts, *asset.lods)
    depth = asset.level_count
    _require_room(asset, depth)
    # One object for the copies of a material, so that it is still shared.
    loosened = {material: _out_of_unison(material) for material in asset.materials}
    levels = [list(_level(own, lod)) for lod in range(depth)]
    for number, scatter in enumerate(asset.scatters, 1):
        instances = scatter.instances
        for chunk, rows in enumerate(instances.chunks):
            at = instances.spread.boxes[chunk].mean(axis=0)
            matrices, tints = instances.matrices(rows), instances.tints(rows)
            matrices[:, :3, 3] -= at
            name = f"{scatter.name or f'scatter_{number}'}_{chunk}"
            for lod, level in enumerate(levels):
                for part in _level(scatter.levels, lod):
                    # Only a field widens blades.
                    mesh = transform(part.mesh.with_attributes(across=None), matrices)
                    if np.any(tints != 1):
                        each = tints.repeat(len(part.mesh.positions), axis=0)
                        mesh.tints = each if mesh.tints is None else each * mesh.tints
                    level.append(Part(mesh, loosened[part.material], name, tuple(at)))
    return Asset(
        *levels[0],
        *asset.loose_textures,
        wind=asset.wind,
        push=asset.push,
        weather=asset.weather,
        lods=levels[1:],
        collider=_merged_collider(asset),
        shot=asset.shot,
        light=asset.light,
    )


def _merged_collider(asset: Asset) -> Mesh | None:
    shapes = [transform(s.collider, s.instances.matrices()) for s in asset.scatters if s.collider]
    return merge(*filter(None, [asset.collider]), *shapes) if shapes else asset.collider


def _level(levels: tuple[tuple[Part, ...], ...], lod: int) -> tuple[Part, ...]:
    return levels[min(lod, len(levels) - 1)]


def _require_room(asset: Asset, depth: int) -> None:
    groups = [(1, (asset.parts, *asset.lods))]
    groups += [(len(scatter.instances), scatter.levels) for scatter in asset.scatters]
    vertices = sum(
        copies * len(part.mesh.positions) * (1 + part.material.copies_back_faces)
        for copies, levels in groups
        for lod in range(depth)
        for part in _level(levels, lod)
    )
    if vertices > MAX_VERTICES:
        raise AssetgenError(
            f"Merged, this would have {vertices:,} vertices over all LODs, past the limit of "
            f"{MAX_VERTICES:,}. Scatter fewer, or leave them instanced."
        )


def _out_of_unison(material: Material) -> Material:
    """The material with its wind's unison off, or a merged chunk would sway as one block."""
    if material.wind is None:
        return material
    return replace(material, wind=material.wind.replace(unison=0.0))
