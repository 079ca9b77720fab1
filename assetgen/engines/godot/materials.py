"""A bundle's materials, and the import settings that keep their data intact."""

from dataclasses import replace
from typing import Any

from assetgen.bundle.manifest import TextureEntry
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import RuntimeMaterial
from assetgen.effects.uniforms import Sampler
from assetgen.engines.godot.shaders import Variant, includes_of, shader_code, stock_variants
from assetgen.engines.godot.text import Document, as_picked, built, section, uniform_value

_MODEL = {
    "nodes/use_name_suffixes": False,
    "nodes/use_node_type_suffixes": False,
    "meshes/ensure_tangents": False,
    "meshes/generate_lods": False,
    "meshes/create_shadow_meshes": False,
    # Static. The next choice, Static Lightmaps, overwrites UV2.
    "meshes/light_baking": 1,
    "meshes/force_disable_compression": True,
    # Discard: our materials read the files in textures/.
    "gltf/embedded_image_handling": 0,
}
_TEXTURE = {
    # Lossless, and it stays so when Godot sees it used in 3D.
    "compress/mode": 0,
    "detect_3d/compress_to": 0,
    # Disabled, or the blue channel is dropped.
    "compress/normal_map": 2,
    "mipmaps/generate": True,
    "process/fix_alpha_border": False,
}
_PREVIEWS = ("preview.png", "preview.webp")
_SKIP = section("remap", {"importer": "skip"}).encode()


def material_path(key: str) -> str:
    return f"materials/{key}.tres"


def material_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    files, up = {}, f"../{shared_path}"
    for key, material in packed.runtime.materials.items():
        texture = material.textures.get("u_texture")
        shader = replace(material.shader, two_sided=not material.culls)
        variant = Variant(shader, clamps=bool(texture and not texture.tiles))
        if variant in stock_variants():
            shader_path = f"{up}/shaders/{variant.file}"
        else:
            shader_path = variant.file
            files[f"materials/{shader_path}"] = shader_code(variant, up).encode()
        files[material_path(key)] = _encoded(material, shader_path, up)
        for entry in material.textures.values():
            if entry.green == "down":
                files[_texture_path(entry)] = packed.read(entry.file)
    return files


def import_settings(packed: Packed) -> dict[str, bytes]:
    manifest = packed.manifest
    files = {model.file: _settings("scene", _MODEL) for model in packed.runtime.models}
    if manifest.wind_map:
        files[manifest.wind_map] = _settings("texture", _TEXTURE)
    for entry in manifest.textures.values():
        if not entry.baked:
            flip = {"process/normal_map_invert_y": entry.green == "down"}
            files[_texture_path(entry)] = _settings("texture", _TEXTURE | flip)
    # Godot cannot read a loop, and a game needs neither.
    files |= {name: _SKIP for name in packed.files if name in _PREVIEWS}
    return {f"{path}.import": data for path, data in files.items()}


def _settings(importer: str, options: dict[str, Any]) -> bytes:
    """Godot fills in the rest at the first import."""
    return f"{section('remap', {'importer': importer})}\n{section('params', options)}".encode()


def _texture_path(entry: TextureEntry) -> str:
    """A map to flip has a name of its own, since import settings are never written twice."""
    flipped = f"{entry.file.removesuffix('.png')}.flip.png"
    return flipped if entry.green == "down" else entry.file


def _encoded(material: RuntimeMaterial, shader_path: str, shared_path: str) -> bytes:
    document = Document("gd_resource", type="ShaderMaterial")
    values: dict[str, Any] = {
        "u_windmap_set": material.windmap_set,
        "u_data_sets": material.data_sets,
        "u_layered": material.layered,
        "u_tinted": material.tinted,
        "u_has_normal_map": "u_normal_map" in material.textures,
    }
    for each in (each for each in material.shader.uniforms if not each.scene_wide):
        if not isinstance(each, Sampler):
            values[each.name] = uniform_value(each, material.values.get(each.name, each.default))
        elif entry := material.textures.get(each.name):
            values[each.name] = document.external("Texture2D", f"../{_texture_path(entry)}")
        else:
            colour = as_picked((*each.empty, 1)) if each.srgb else (*each.empty, 1)
            flat = document.inner(
                "Gradient",
                offsets=built("PackedFloat32Array", 0),
                colors=built("PackedColorArray", colour),
            )
            values[each.name] = document.inner("GradientTexture2D", gradient=flat)
    properties: dict[str, Any] = {
        # weather.gd shares materials by this.
        "resource_name": material.key,
        "shader": document.external("Shader", shader_path),
    } | {f"shader_parameter/{name}": value for name, value in values.items()}
    properties |= document.needing("ShaderInclude", shared_path, includes_of(material.shader))
    return document.encode(section("resource", properties))
