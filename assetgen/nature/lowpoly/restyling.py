"""Turns parts into flat faces that take their colours from one palette."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from assetgen.asset import Material, Mesh, Part, Sway
from assetgen.bakes.looks import look_of
from assetgen.bakes.sampler import Sampler
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects import Effect, Snow, Spray, Wind
from assetgen.effects.facets.effect import Facets
from assetgen.effects.shader import has_stage
from assetgen.meshes.edit import merge
from assetgen.nature.lowpoly.facets import COVERS, flat_shaded
from assetgen.nature.lowpoly.swatches import from_palette, palette

# Barycentric places spread evenly over a triangle.
_SAMPLES = np.vstack([np.full(3, 1 / 3), (1 + 3 * np.eye(3)) / 6, (4 - 3 * np.eye(3)) / 9])
# It stays a layer, so that the weather can drive it.
_SNOW = Snow(
    amount=0.2, patchiness=0, softness=0.01, colour=COVERS["snow"], thickness=0, faceted=True
)


@cache
def _material(layers: tuple[Effect, ...] = ()) -> Material:
    if layers:
        return _material().replace(
            layers=layers, name="_".join(["lowpoly", *(each.group for each in layers)])
        )
    return Material(Facets(), palette(), Wind(), name="lowpoly")


def restyled(parts: Sequence[Part]) -> list[Part]:
    """Parts of one node become one, so that it is one draw call."""
    nodes: dict[tuple[Material, str, tuple[float, float, float]], list[Mesh]] = {}
    waters = [part for part in parts if _is_water_or_spray(part.material)]
    for part in (part for part in parts if part not in waters):
        if part.material.shader.cut_out:
            raise AssetgenError("The style lowpoly has no cut-outs. Give it solid shapes.")
        layers = tuple(
            _SNOW if isinstance(each, Snow) else each
            for each in part.material.layers
            if isinstance(each, Snow) or not has_stage(type(each), "surface")
        )
        uvs, tints = from_palette(_face_colours(part))
        mesh = flat_shaded(_in_shared_wind(part.mesh, part.material.wind))
        mesh = mesh.replace(uvs=uvs.repeat(3, axis=0), tints=tints.repeat(3, axis=0))
        worn = _material(layers) if layers else _material()
        nodes.setdefault((worn, part.name, part.at), []).append(mesh)
    return [Part(merge(*meshes), *node) for node, meshes in nodes.items()] + waters


def _is_water_or_spray(material: Material) -> bool:
    return material.shader.lighting == "water" or isinstance(material.surface, Spray)


def _face_colours(part: Part) -> Array:
    """(triangles, 3) linear, as a plain viewer would show each on average."""
    look = look_of(part)
    mesh = look.mesh or part.mesh
    colours = np.tile(look.colour[:3], (len(mesh.triangles), 1))
    tints = mesh.tints if look.vertex_colours is None else look.vertex_colours
    if tints is not None:
        colours *= tints[mesh.triangles].mean(axis=1)
    if look.texture:
        corners = mesh.uvs[mesh.triangles] * look.uv_scale + look.uv_offset
        # A tile is only grain, which would make neighbouring faces differ by chance.
        footprint = 1.0 if look.texture.tiles else 0.0
        sampler = Sampler(look.texture, footprint)
        colours *= np.mean([sampler((shares @ corners).T).T for shares in _SAMPLES], axis=0)
    return colours


def _in_shared_wind(mesh: Mesh, wind: Wind | None) -> Mesh:
    """Wind data with which the shared material bends it about as far as its own did."""
    sway = mesh.sway
    if wind is None or sway is None:
        none = np.zeros_like(mesh.positions)
        return mesh.replace(sway=Sway(none[:, 0], none, none[:, :2], none[:, 0]))
    if sway.layered:
        return mesh
    share = float(np.clip(wind.bend_strength / Wind().bend_strength, 0.05, 1))
    return mesh.replace(sway=sway.replace(weight=sway.weight * share, curl=sway.curl / share))
