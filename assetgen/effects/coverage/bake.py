"""The cover as it lies on the upright part: in textures if the UVs allow, else in a skin."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from assetgen.asset import Mesh, Part, Texture
from assetgen.bakes.atlas import atlas_corners, is_atlas, uv_box
from assetgen.bakes.coverage_shading import Shading, Texels, dot, flattened, normalised
from assetgen.bakes.look import Look
from assetgen.bakes.raster import joined, rasterise, signed_areas
from assetgen.bakes.skin import Spots, with_skin
from assetgen.core.arrays import Array, cross, interleaved
from assetgen.core.colours import to_srgb
from assetgen.effects import Coverage
from assetgen.images.filters.bleed import bleed
from assetgen.meshes.tangents import tangents


def bake(part: Part, cover: Coverage, look: Look) -> Look:
    mesh = part.mesh
    if look.skin_size and part.material.texture and not is_atlas(mesh, atlas_corners(mesh, mesh)):
        return _in_skin(part, cover, look)
    return bake_with_lods(part, cover, ())


def bake_with_lods(part: Part, cover: Coverage, lods: Sequence[Mesh]) -> Look:
    """`lods` will wear the same images, so the texels that only they use are baked too."""
    mesh = part.mesh
    projects = cover.triplanar or not np.ptp(mesh.uvs, axis=0).any()
    low, high = uv_box(mesh)
    corners = atlas_corners(mesh, mesh)
    if not is_atlas(mesh, corners):
        return _in_vertices(part, cover, projects)
    metres_per_uv = np.sqrt(mesh.areas().sum() / np.abs(signed_areas(corners)).sum())
    footprint = (metres_per_uv if projects else (high - low).max()) / cover.bake_size
    colour, normal = _images([mesh, *lods], cover, Shading(part.material, cover, footprint))
    bumpy = part.material.normal_map or part.material.maps.get("overlay_normal")
    return Look(
        texture=Texture(_padded(colour), name="baked"),
        normal_map=Texture(_padded(normal), "normal", name="baked_normal") if bumpy else None,
        roughness=cover.roughness,
        uv_scale=tuple((1 / (high - low)).tolist()),
        uv_offset=tuple((-low / (high - low)).tolist()),
    )


def _in_skin(part: Part, cover: Coverage, look: Look) -> Look:
    """The main texture stays as it is, however often it repeats."""
    mesh = part.mesh
    projects = cover.triplanar or not np.ptp(mesh.uvs, axis=0).any()
    uv_area = np.abs(signed_areas(mesh.uvs[mesh.triangles])).sum()
    per_metre = 1.0 if projects else float(np.sqrt(uv_area / mesh.areas().sum()))
    at = np.array(part.at, np.float32)[:, None]

    @cache
    def shading(spacing: float) -> Shading:
        return Shading(part.material, cover, spacing * per_metre)

    def paint(spots: Spots) -> tuple[Array, Array]:
        position, normal, uv, _, spacing = spots
        if projects:
            return shading(spacing).projected(normal, position - at)[0], np.ones(uv.shape[1])
        return shading(spacing).overlay(normal, uv)

    own = look.tinted(cover.main_tint).replace(
        roughness=cover.roughness, uv_scale=cover.main_tiling, uv_offset=cover.main_offset
    )
    reached = (mesh.normals @ cover.direction > -cover.break_up) | projects
    return with_skin(own, part, paint, reached, roughness=cover.roughness)


def _in_vertices(part: Part, cover: Coverage, projects: bool) -> Look:
    mesh = part.mesh
    areas = mesh.areas() if projects else np.abs(signed_areas(mesh.uvs[mesh.triangles]))
    # Vertices are too far apart for fine bumps.
    maps = {slot: each for slot, each in part.material.maps.items() if slot != "overlay_normal"}
    smooth = replace(part.material, normal_map=None, maps=maps)
    shading = Shading(smooth, cover, float(np.sqrt(2 * areas.mean())))
    normal = normalised(mesh.normals.T)
    if projects:
        colour, _ = shading.projected(normal, mesh.positions.T)
    else:
        colour = shading.mapped(mesh.uvs.T, normal)
    return Look(roughness=cover.roughness, vertex_colours=colour.T.clip(0, 1))


def _texels(meshes: list[Mesh], side: int, projects: bool) -> Iterator[tuple[Array, Array]]:
    """Batches of texels, each on the first mesh to cover it.

    With them come rows of the normal, the tangent and, if the cover `projects`, the position.
    """
    free = np.ones(side * side, bool)
    for mesh in meshes:
        columns = [mesh.normals, tangents(mesh, mesh.uvs), *[mesh.positions] * projects]
        table = np.hstack(columns, dtype=np.float32)[mesh.triangles]
        for found in rasterise(atlas_corners(mesh, meshes[0]), side, side):
            if mesh is not meshes[0]:
                if not len(new := np.flatnonzero(free.take(found.pixel, mode="wrap"))):
                    continue
                found = found.among(new)
            free[found.pixel] = False
            yield found.pixel, found.interpolated(table)


def _images(meshes: list[Mesh], cover: Coverage, shading: Shading) -> Array:
    """RGBA8 colour and tangent-space normals, transparent outside the triangles."""
    side, box, direction = cover.bake_size, uv_box(meshes[0]), np.array(cover.direction, "f4")
    stored = (to_srgb(np.linspace(0, 1, 1 << 14)) * 255 + 0.5).astype(np.uint32)
    images = np.zeros((2, side * side), "<u4")
    # A LOD adds only a few texels to each batch.
    for pixel, surface in joined(_texels(meshes, side, cover.triplanar)):
        normal, right, sign, place = surface[:3], surface[3:6], surface[6], surface[7:]
        normal = normalised(normal)
        right = flattened(right, normal)
        up = cross(normal.T, right.T).T * np.copysign(1, sign)
        if cover.triplanar:
            colour, bumped = shading.projected(normal, place)
            tilt = np.stack([dot(bumped, axis) for axis in (right, up, normal)])
        else:
            facing = np.array([direction @ axis for axis in (right, up, normal)])
            colour, tilt = shading.bumped(Texels(pixel, side, *box), facing)
        levels = (colour.clip(0, 1) * (len(stored) - 1) + 0.5).astype(np.int32)
        tilt = (tilt * 127.49 + 128).astype(np.int32).view(np.uint32)
        encoded = stored.take(levels, mode="clip"), tilt
        for image, (red, green, blue) in zip(images, encoded, strict=True):
            image[pixel] = red | green << 8 | blue << 16 | 0xFF000000
    return images.view(np.uint8).reshape(2, side, side, 4)


def _padded(rgba: Array) -> Array:
    return interleaved(np.moveaxis(bleed(rgba), 2, 0)[:3])
