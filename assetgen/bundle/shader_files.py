"""The GLSL that a bundle carries, and the declarations of the user's effects."""

from collections.abc import Mapping
from functools import lru_cache

from assetgen.asset import Asset
from assetgen.effects.declaration import Declaration, declaration_of
from assetgen.effects.effect import STOCK_FOLDER, stock_sources
from assetgen.effects.shader import Shader, interface


def declared_effects(asset: Asset) -> dict[str, Declaration]:
    worn = {effect.group: type(effect) for each in asset.materials for effect in each.effects}
    return {name: declaration_of(worn[name]) for name in sorted(worn) if worn[name].own_sources}


def shader_files(asset: Asset) -> Mapping[str, bytes]:
    """The maths and stages of its effects, for use in shaders of the user's own."""
    shaders = frozenset(each.shader for each in asset.materials)
    return _files(shaders, bool(asset.scatters), asset.feels_wind)


# A user's effect is a new class each time that it is loaded, so an edit is never missed.
@lru_cache(64)
def _files(shaders: frozenset[Shader], has_fields: bool, feels_wind: bool) -> Mapping[str, bytes]:
    sources = [
        source
        for shader in shaders
        if shader.moves_vertices or not shader.is_standard
        for source in (*shader.before_hooks(), *shader.after_hooks())
        if source.path and (has_fields or source not in stock_sources("field"))
    ]
    if feels_wind:
        sources.append(stock_sources("wind")[0])
    if not sources:
        return {}
    texts = {each.name: each.text for each in (*sources, *[interface()] * bool(shaders))}
    texts["prelude.hlsl"] = (STOCK_FOLDER / "prelude.hlsl").read_text("utf-8")
    # Godot would import each .glsl as a compute shader, whatever engine the bundle was built for.
    texts[".gdignore"] = ""
    return {f"shaders/{name}": texts[name].encode() for name in sorted(texts)}
