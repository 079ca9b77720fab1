"""A bundle's materials, and the import settings that keep their data intact."""

from dataclasses import replace
from typing import Any

import numpy as np

from assetgen.bundle.manifest import TextureEntry
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Runtime, RuntimeMaterial
from assetgen.effects.uniforms import SCENE_UNIFORMS, Sampler
from assetgen.engines.godot.scripts import needed_by
from assetgen.engines.godot.shaders import Variant, includes_of, shader_code, stock_variants
from assetgen.engines.godot.text import Document, as_picked, section, uniform_value
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.png import encode_png

_MODEL = {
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
_IN_VIDEO_MEMORY = 2
_PREVIEWS = ("preview.png", "preview.webp")
_SKIP = section("remap", {"importer": "skip"}).encode()


def material_path(material: RuntimeMaterial) -> str:
    return f"materials/{material.title}.tres"


def is_rigged(packed: Packed) -> bool:
    """Whether it is a user's model with bones or animations, which only Godot's import keeps."""
    model = packed.manifest.model
    if not model or not model.supplied:
        return False
    document = GlbReader.decode(packed.read(model.file)).document
    return bool(document.get("skins") or len(document.get("animations", ())) > model.animated)


def scene_values(document: Document, runtime: Runtime, up: str = "") -> dict[str, Any]:
    """The scene-wide uniforms that the bundle was tuned with. `up` leads to the bundle's folder."""
    values = {
        each.name: uniform_value(each, runtime.scene_values[each.name])
        for each in SCENE_UNIFORMS
        if each.name in runtime.scene_values
    }
    if runtime.wind_map:
        values["u_wind_map"] = document.external("Texture2D", up + runtime.wind_map)
    return values


def material_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    files, up, rigged = {}, f"../{shared_path}", is_rigged(packed)
    for material in packed.runtime.materials.values():
        texture = material.textures.get("u_texture")
        shader = replace(material.shader, two_sided=not material.culls)
        variant = Variant(shader, clamps=bool(texture and not texture.tiles))
        if variant in stock_variants():
            shader_path = f"{up}/shaders/{variant.file}"
        else:
            shader_path = variant.file
            files[f"materials/{shader_path}"] = shader_code(variant, up).encode()
        files |= _encoded(packed, material, shader_path, up, rigged)
        for entry in material.textures.values():
            if entry.green == "down":
                files[_texture_path(entry)] = packed.read(entry.file)
    return files


def import_settings(packed: Packed) -> dict[str, bytes]:
    manifest = packed.manifest
    # The scene has Godot's own meshes in place of the GLBs.
    files = {name: _SKIP for name in packed.files if name.endswith(".glb")}
    files |= {each.file: _settings("scene", _MODEL) for each in manifest.models if each.supplied}
    if manifest.wind_map:
        files[manifest.wind_map] = _settings("texture", _TEXTURE)
    for entry in manifest.textures.values():
        if not entry.baked:
            flip = {"process/normal_map_invert_y": entry.green == "down"}
            mode = {"compress/mode": _IN_VIDEO_MEMORY} if _compresses(entry) else {}
            files[_texture_path(entry)] = _settings("texture", _TEXTURE | flip | mode)
    # Godot cannot read a loop, and a game needs neither.
    files |= {name: _SKIP for name in packed.files if name in _PREVIEWS}
    return {f"{path}.import": data for path, data in files.items()}


def _compresses(entry: TextureEntry) -> bool:
    """A small image saves nothing, and one that is not whole blocks would be stretched."""
    sides = entry.width, entry.height
    return entry.use == "colour" and all(side >= 128 and side % 4 == 0 for side in sides)


def _settings(importer: str, options: dict[str, Any]) -> bytes:
    """Godot fills in the rest at the first import."""
    return f"{section('remap', {'importer': importer})}\n{section('params', options)}".encode()


def _texture_path(entry: TextureEntry) -> str:
    """A map to flip has a name of its own, since import settings are never written twice."""
    stem, _, suffix = entry.file.rpartition(".")
    # A pooled file's name says which way its green points.
    flips = entry.green == "down" and not entry.file.startswith("../")
    return f"{stem}.flip.{suffix}" if flips else entry.file


def _encoded(
    packed: Packed, material: RuntimeMaterial, shader_path: str, shared_path: str, rigged: bool
) -> dict[str, bytes]:
    """Its file, and a plain image for each sampler that has no texture and is not white."""
    document, files, digests = Document("gd_resource", type="ShaderMaterial"), {}, []
    tuned = scene_values(document, packed.runtime, "../")
    values: dict[str, Any] = {
        "u_windmap_set": material.windmap_set,
        "u_data_sets": material.data_sets,
        "u_layered": material.layered,
        # Only a GLB holds colours that were baked for plain viewers.
        "u_tinted": material.tinted or not rigged,
        "u_has_normal_map": "u_normal_map" in material.textures,
    }
    for each in material.shader.uniforms:
        if each.scene_wide:
            # So that it sways as it was tuned, even where no script runs.
            if each.name in tuned:
                values[each.name] = tuned[each.name]
        elif not isinstance(each, Sampler):
            values[each.name] = uniform_value(each, material.values.get(each.name, each.default))
        elif entry := material.textures.get(each.name):
            texture = document.external("Texture2D", f"../{_texture_path(entry)}")
            digest = f"{packed.manifest.hashes[entry.file][:24]} {entry.use} {entry.green}"
            values[each.name] = texture
            digests.append([each.name, texture, digest])
        elif each.empty != (1, 1, 1) and each.name != "u_normal_map":
            colour = as_picked((*each.empty, 1))[:3] if each.srgb else np.array(each.empty)
            pixel = np.rint(colour.clip(0, 1) * 255).astype(np.uint8)
            name = f"plain_{pixel.tobytes().hex()}.png"
            files[f"materials/{name}"] = encode_png(pixel.reshape(1, 1, 3))
            files[f"materials/{name}.import"] = _settings("texture", _TEXTURE)
            values[each.name] = document.external("Texture2D", name)
    properties: dict[str, Any] = {
        "resource_name": material.title,
        "shader": document.external("Shader", shader_path),
    } | {f"shader_parameter/{name}": value for name, value in values.items()}
    properties |= {
        "script": document.external("Script", f"{shared_path}/material.gd"),
        "wind": tuned if material.shader.has_wind else {},
        "digests": digests,
    }
    if material.shader.reads_scene:
        # Water covers what was blended before it, so it goes first however far off its middle is.
        properties["render_priority"] = -1
    needs = [*includes_of(material.shader), *needed_by("material.gd")]
    properties |= document.needing(shared_path, needs)
    return files | {material_path(material): document.encode(section("resource", properties))}
