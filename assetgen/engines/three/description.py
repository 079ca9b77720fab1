"""A bundle's runtime description as three.json, which the module reads."""

from dataclasses import asdict
from typing import Any

from assetgen.bundle.manifest import Manifest, TextureEntry, is_dressing, level_bundle
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Field, Level, Node, RuntimeMaterial
from assetgen.effects.pbr.effect import Pbr
from assetgen.effects.shader import joined
from assetgen.effects.uniforms import Sampler
from assetgen.engines.three.shaders import described_shader
from assetgen.engines.walking import within_horizon

FORMAT = 2
"""Raise it when the module can no longer draw an earlier three.json."""
# With more bytes of instances than this, the module stops reading the main GLB before them.
_WORTH_SKIPPING = 2**22


def described(packed: Packed) -> dict[str, Any]:
    manifest, runtime = packed.manifest, packed.runtime
    model, wind_map = manifest.model, runtime.wind_map
    assert model
    # A user's own model keeps its own images.
    textures = {} if model.supplied else manifest.textures
    area = within_horizon([p for each in runtime.levels[:1] for n in each.nodes for p in n.parts])
    return {
        "format": FORMAT,
        "name": manifest.name,
        "file": model.file,
        "spare": runtime.instance_bytes if runtime.instance_bytes > _WORTH_SKIPPING else 0,
        "supplied": model.supplied,
        "compact": manifest.compact,
        "collider": manifest.collider and manifest.collider.file,
        "bounds": model.bounds,
        "rest_bounds": model.rest_bounds,
        "shot": manifest.shot,
        "within_horizon": None if area is None else area.tolist(),
        "sky": asdict(runtime.sky),
        **_level(manifest),
        "scene": runtime.scene_values,
        "wind_map": wind_map and _image(manifest, wind_map, tiles=True),
        "images": {title: _texture(manifest, entry) for title, entry in textures.items()},
        "materials": {key: _material(manifest, each) for key, each in runtime.materials.items()},
        "groups": [
            {
                "centre": group.centre.tolist(),
                "size": group.size,
                "levels": [*map(_nodes, runtime.levels, group.levels)],
            }
            for group in runtime.groups
        ],
        "fields": [*map(_field, runtime.fields)],
    }


def _level(manifest: Manifest) -> dict[str, Any]:
    """Where the example page finds the level that `dress` planted."""
    made = manifest.origin.parameters
    if not is_dressing(manifest.origin):
        return {}
    path = made["level_path"] or f"../{level_bundle(manifest.name)}"
    kind = "bundle"
    if "level" in manifest.origin.inputs:
        kind = "gltf" if path.lower().endswith((".glb", ".gltf")) else "other"
    return {"level": {"path": path, "kind": kind, "up": made["up"], "scale": made["scale"]}}


def _image(manifest: Manifest, file: str, **reading: bool) -> dict[str, Any]:
    return {"file": file, "hash": manifest.hashes[file], **reading}


def _texture(manifest: Manifest, entry: TextureEntry) -> dict[str, Any]:
    srgb, green_down = entry.colour_space == "srgb", entry.green == "down"
    return _image(manifest, entry.file, srgb=srgb, tiles=entry.tiles, green_down=green_down)


def _material(manifest: Manifest, material: RuntimeMaterial) -> dict[str, Any]:
    shader = material.shader
    # The GLB's own material does a standard surface, with its own textures.
    # Those of ours in a compact bundle have none.
    # Nor do ours hold metal, glow or occlusion.
    is_ours = not (manifest.model and manifest.model.supplied)
    is_bare = is_ours and (manifest.compact or Pbr in shader.effects)
    standard = shader.is_standard and not is_bare
    code = joined(shader.after_hooks("vertex" if standard else "both"))
    return {
        "name": material.title,
        "shader": described_shader(shader) | {"standard": standard},
        "culls": material.culls,
        "casts_shadows": material.casts_shadows,
        "windmap_set": material.windmap_set,
        "data_sets": material.data_sets,
        "layered": material.layered,
        "blades": material.blades,
        "values": material.values,
        "textures": {
            each.name: _texture(manifest, material.textures[each.name])
            if each.name in material.textures
            else {"empty": each.empty}
            for each in shader.uniforms
            if isinstance(each, Sampler) and not each.scene_wide and each.name in code
        },
    }


def _nodes(level: Level, nodes: list[Node]) -> list[dict[str, Any]]:
    return [
        {
            "file": level.model.file,
            "name": node.name,
            "mesh": node.mesh,
            "matrix": node.matrix.T.ravel().tolist(),
            "materials": node.materials,
            "bounds": node.bounds.ravel().tolist(),
        }
        for node in nodes
    ]


def _field(field: Field) -> dict[str, Any]:
    levels = [_nodes(level, level.nodes) for level in field.levels]
    entry = {"name": field.entry.name, "file": field.entry.file, "levels": levels}
    collider = field.entry.collider
    return entry | {"collider": collider and collider.file} | asdict(field.measures)
