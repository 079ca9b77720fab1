"""What the GLB shows of each effect, so that a viewer without our shaders shows it too."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

from assetgen.asset import Asset, Material, Part
from assetgen.authoring.recipe import blaming
from assetgen.bakes.look import Look
from assetgen.core.errors import AssetgenError
from assetgen.effects.effect import BAKE_FILE, STOCK_FOLDER, Effect

_SKIN_SIZE = 1024


def looks_of(asset: Asset) -> Iterator[list[tuple[Part, Look]]]:
    """Each level's parts with their looks. A LOD wears LOD 0's baked images where they fit it."""
    shared: dict[Part, Look] = {}
    for part in asset.parts:
        surface, module = part.material.surface, _bake_of(part.material.surface)
        if not (bake := getattr(module, "bake_with_lods", None)):
            continue
        from assetgen.bakes.atlas import sharing_atlas

        alike = [
            lod
            for level in asset.lods
            for lod in level
            if (lod.material, lod.name) == (part.material, part.name)
        ]
        if wearers := sharing_atlas(alike, part.mesh):
            look = bake(part, surface, [lod.mesh for lod in wearers])
            look = look.replace(skin_size=_SKIN_SIZE)
            shared[part] = look = _baked(part, part.material.layers, look)
            shared |= dict.fromkeys(wearers if look.texture else (), look)
    for number, level in enumerate(filter(None, (asset.parts, *asset.lods))):
        size = 32 if number else _SKIN_SIZE
        yield [(part, shared.get(part) or look_of(part, size)) for part in level]


def look_of(part: Part, skin_size: int = 0) -> Look:
    material = part.material
    look = _unbaked(material).replace(skin_size=skin_size)
    return _baked(part, (material.surface, *material.layers), look)


def _unbaked(material: Material) -> Look:
    """The material's own textures, drawn as its traits say."""
    shader = material.shader
    has_alpha = material.texture is not None and material.texture.alpha is not None
    return Look(
        texture=material.texture,
        normal_map=material.normal_map,
        alpha="BLEND" if shader.blend else "MASK" if shader.cut_out and has_alpha else "OPAQUE",
        alpha_clip=material.alpha_clip,
        double_sided=shader.two_sided and not material.copies_back_faces,
        unlit=shader.lighting == "unlit",
    )


def _baked(part: Part, effects: Iterable[Effect], look: Look) -> Look:
    for effect in effects:
        if module := _bake_of(effect):
            with blaming(file := str(module.__file__)):
                size, look = look.skin_size, module.bake(part, effect, look)
            if not isinstance(look, Look):
                raise AssetgenError(f"{file}: bake must return a Look, not {type(look).__name__}.")
            look = look.replace(skin_size=size)
    return look


def _bake_of(effect: Effect) -> ModuleType | None:
    return (effect.own_sources is None and _stock_bake(effect.group)) or effect.own_bake


@cache
def _stock_bake(group: str) -> ModuleType | None:
    has_one = (STOCK_FOLDER / group / BAKE_FILE).is_file()
    return import_module(f"assetgen.effects.{group}.bake") if has_one else None
