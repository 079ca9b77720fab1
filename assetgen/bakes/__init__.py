"""What the GLB shows of each effect, baked with NumPy, so that a plain viewer shows it too."""

from collections.abc import Iterator

from assetgen.asset import Asset, Part
from assetgen.bakes.coverage import coverage_look
from assetgen.bakes.grid import grid_look
from assetgen.bakes.lods import shares_atlas
from assetgen.bakes.look import Look
from assetgen.bakes.water import water_look
from assetgen.core import colours
from assetgen.effects import Coverage, Foliage, Grid, Plain, Water


def looks_of(asset: Asset) -> Iterator[list[tuple[Part, Look]]]:
    """Each level's parts with their looks. A LOD wears LOD 0's baked cover where that fits it."""
    shared: dict[Part, Look] = {}
    for part in asset.parts:
        if not isinstance(cover := part.material.surface, Coverage):
            continue
        wearers = [
            lod
            for level in asset.lods
            for lod in level
            if (lod.material, lod.name) == (part.material, part.name)
            and shares_atlas(lod.mesh, part.mesh)
        ]
        if wearers:
            shared[part] = look = coverage_look(part, cover, [lod.mesh for lod in wearers])
            shared |= dict.fromkeys(wearers if look.texture else (), look)
    for level in filter(None, (asset.parts, *asset.lods)):
        yield [(part, shared.get(part) or look_of(part)) for part in level]


def look_of(part: Part) -> Look:
    material = part.material
    match surface := material.surface:
        case Plain():
            return Look(
                _tint(surface.tint), material.texture, material.normal_map, surface.roughness
            )
        case Coverage():
            return coverage_look(part, surface)
        case Grid():
            return grid_look(part, surface)
        case Water():
            return water_look(part, surface)
        case Foliage():
            cut_out = material.texture is not None and material.texture.alpha is not None
            return Look(
                _tint(surface.tint),
                material.texture,
                material.normal_map,
                alpha="MASK" if cut_out else "OPAQUE",
                alpha_clip=surface.alpha_clip,
                double_sided=surface.flip_back_faces,
            )


def _tint(colour: str) -> tuple[float, ...]:
    return (*colours.linear(colour)[:3].clip(0, 1).tolist(), 1.0)
