"""A bundle's materials, and the import settings that keep their data intact."""

from typing import Any

from assetgen.bundle.manifest import TextureEntry
from assetgen.bundle.pack import Packed
from assetgen.effects import Foliage, Grid, Water
from assetgen.effects.uniforms import Sampler
from assetgen.engines.common import TunedMaterial, document_of, is_layered, materials_of, models_of
from assetgen.engines.godot.shaders import INCLUDES, READS, as_picked
from assetgen.engines.godot.text import Document, built, section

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
    files, layered = {}, _layered(packed)
    for key, material in materials_of(packed).items():
        files[material_path(key)] = _encoded(material, key in layered, shared_path)
        for entry in material.textures.values():
            if entry.green == "down":
                files[_texture_path(entry)] = packed.read(entry.file)
    return files


def import_settings(packed: Packed) -> dict[str, bytes]:
    manifest = packed.manifest
    files = {model.file: _settings("scene", _MODEL) for model in models_of(manifest)}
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


def _layered(packed: Packed) -> set[str]:
    """The keys of materials on meshes with the last two UV sets."""
    keys = set()
    for model in models_of(packed.manifest):
        document = document_of(packed, model)
        for primitive in (each for mesh in document["meshes"] for each in mesh["primitives"]):
            if is_layered(primitive["attributes"], model.windmap_set) and "material" in primitive:
                keys.add(model.materials[document["materials"][primitive["material"]]["name"]])
    return keys


def _shader(material: TunedMaterial) -> str:
    match material.surface:
        case Foliage() if material.double_sided:
            return "foliage_two_sided"
        case Grid(transparent=True):
            return "grid_transparent"
    return material.surface.group


def _encoded(material: TunedMaterial, layered: bool, shared_path: str) -> bytes:
    document = Document("gd_resource", type="ShaderMaterial")
    values: dict[str, Any] = {}
    reads = READS[material.surface.group]
    if material.wind and not isinstance(material.surface, Water):
        reads += READS["plant"]
        values |= {"u_windmap_set": material.windmap_set, "u_layered": layered}
    for each in (each for each in reads if not each.scene_wide):
        if not isinstance(each, Sampler):
            value = material.values.get(each.name, each.default)
            value = tuple(value) if each.type.startswith("vec") else value
            values[each.name] = built("Color", as_picked(value)) if each.is_colour else value
        elif entry := material.textures.get(each.name):
            values[each.name] = document.external("Texture2D", f"../{_texture_path(entry)}")
            if isinstance(material.surface, Foliage):
                values["u_tiles"] = entry.tiles
        else:
            flat = document.inner(
                "Gradient",
                offsets=built("PackedFloat32Array", 0),
                colors=built("PackedColorArray", (*each.empty, 1)),
            )
            values[each.name] = document.inner("GradientTexture2D", gradient=flat)
    properties: dict[str, Any] = {
        # weather.gd shares materials by this.
        "resource_name": material.key + "_layered" * layered,
        "shader": document.external("Shader", f"../{shared_path}/{_shader(material)}.gdshader"),
    } | {f"shader_parameter/{name}": value for name, value in values.items()}
    properties |= document.needing("ShaderInclude", f"../{shared_path}", INCLUDES)
    return document.encode(section("resource", properties))
