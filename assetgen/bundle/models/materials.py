"""A glTF material: the look for plain viewers, and in its extras what our shaders need."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import msgspec

from assetgen.asset import Material, Part, Texture
from assetgen.asset.attributes import (
    layout_of,
    set_count,
)
from assetgen.bakes.look import Look
from assetgen.bundle.runtime import RuntimeMaterial
from assetgen.bundle.texture_files import TextureFile, TextureFiles
from assetgen.core.limits import name_from
from assetgen.effects import Effect
from assetgen.effects.attributes import MESH_ATTRIBUTES
from assetgen.effects.uniforms import uniforms_of

TRANSFORM, UNLIT = "KHR_texture_transform", "KHR_materials_unlit"


def look_entry(
    look: Look, index_of: Callable[[Texture], object]
) -> tuple[dict[str, Any], set[str]]:
    """The material, and the extensions that it uses."""
    extensions = set()

    def reference(texture: Texture) -> dict[str, Any]:
        transform = {"offset": [*map(float, look.uv_offset)], "scale": [*map(float, look.uv_scale)]}
        if transform == {"offset": [0, 0], "scale": [1, 1]}:
            return {"index": index_of(texture)}
        extensions.add(TRANSFORM)
        return {"index": index_of(texture), "extensions": {TRANSFORM: transform}}

    base: dict[str, Any] = {
        "baseColorFactor": [*map(float, look.colour)],
        "metallicFactor": 0.0,
        "roughnessFactor": float(look.roughness),
    }
    entry: dict[str, Any] = {"pbrMetallicRoughness": base, "doubleSided": look.double_sided}
    if look.texture:
        base["baseColorTexture"] = reference(look.texture)
    if look.normal_map:
        entry["normalTexture"] = reference(look.normal_map)
    if look.alpha != "OPAQUE":
        entry["alphaMode"] = look.alpha
    if look.alpha == "MASK":
        entry["alphaCutoff"] = float(look.alpha_clip)
    if look.unlit:
        extensions.add(UNLIT)
        entry["extensions"] = {UNLIT: {}}
    return entry, extensions


def material_key(part: Part, look: Look, files: TextureFiles, windmap_set: int) -> str:
    """A hash of all that is drawn: textures count by their contents, and no name counts."""
    material = part.material
    shown, _ = look_entry(look, lambda texture: files.shown(texture, material).identity)
    layout = layout_of((look.mesh or part.mesh).attributes)
    vertices = [layout, windmap_set if layout else 0, _is_tinted(part, look)]
    return key_of([shown, vertices], material, files, windmap_set)


def key_of(shown: object, material: Material, files: TextureFiles, windmap_set: int) -> str:
    """Controls at their defaults are left out, so that a new control changes no key."""
    live = live_extras(material, files, windmap_set, lambda file: file.identity)
    for effect in material.effects:
        # A user may edit their own defaults, and those decide how the material looks.
        if effect.own_sources is None:
            defaults, values = _defaults_of(type(effect)), live[effect.group]
            live[effect.group] = {k: value for k, value in values.items() if value != defaults[k]}
    code = [source.text for effect in material.effects for source in effect.own_sources or ()]
    drawn = msgspec.json.encode([shown, live, *code], order="sorted")
    return hashlib.sha256(drawn).hexdigest()[:16]


@cache
def _defaults_of(stock: type[Effect]) -> dict[str, Any]:
    return msgspec.to_builtins(stock())


def runtime_material(
    key: str, part: Part, look: Look, files: TextureFiles, windmap_set: int
) -> RuntimeMaterial:
    material, mesh = part.material, look.mesh or part.mesh
    values = {name: v for effect in material.effects for name, v in uniforms_of(effect).items()}
    gain = live_extras(material, files, windmap_set).get("alpha_gain", (1.0,) * 4)
    return RuntimeMaterial(
        key=key,
        title=_title(part),
        names=[],
        shader=material.shader,
        values=values | {"u_alpha_gain": tuple(gain)},
        textures={name: files.live[each].entry for name, each in material.samplers.items()},
        casts_shadows=material.casts_shadows,
        culls=material.copies_back_faces or not material.shader.two_sided,
        windmap_set=windmap_set,
        data_sets=set_count(layout_of(mesh.attributes)),
        layered=mesh.layered,
        blades="across" in mesh.attributes,
        tinted=_is_tinted(part, look),
    )


def _title(part: Part) -> str:
    material = part.material
    given = material.name or (material.texture.name if material.texture else "") or part.name
    return name_from(given[:40]).strip("_ .-") or material.surface.group


def _is_tinted(part: Part, look: Look) -> bool:
    return part.mesh.tints is not None and look.vertex_colours is None


def stored_extras(
    material: Material, names: Iterable[str], files: TextureFiles, windmap_set: int
) -> dict[str, Any]:
    """With the channels of the attributes that its meshes have."""
    channels = {name: MESH_ATTRIBUTES[name].channels for name in names}
    extras = live_extras(material, files, windmap_set) | {"attributes": channels}
    if material.name:
        extras["material-name"] = material.name
    return extras | ({"windmap_set": windmap_set} if any(channels.values()) else {})


def live_extras(
    material: Material,
    files: TextureFiles,
    windmap_set: int,
    label: Callable[[TextureFile], str] = lambda file: file.title,
) -> dict[str, Any]:
    extras = {effect.group: msgspec.to_builtins(effect) for effect in material.effects}
    if material.wind:
        extras["windmap_set"] = windmap_set
    if material.layers:
        extras["layers"] = [layer.group for layer in material.layers]
    texture = material.texture
    for key, worn in (("texture", texture), ("normal_map", material.normal_map)):
        if worn:
            extras[key] = label(files.live[worn])
    if maps := {slot: label(files.live[worn]) for slot, worn in material.maps.items() if worn}:
        extras["maps"] = maps
    if material.shader.cut_out and texture and texture.alpha is not None:
        extras["alpha_gain"] = files.alpha_gain(texture, material.alpha_clip)
    return extras
