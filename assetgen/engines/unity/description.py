"""The file that the editor script reads. Description.cs has its shape: JsonUtility has no maps."""

from itertools import chain, count
from pathlib import PurePosixPath
from typing import Any

import msgspec
import numpy as np

from assetgen.asset.detail import shadow_distance
from assetgen.bundle.manifest import Manifest
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Field, Group, Level, Node, Runtime, RuntimeMaterial
from assetgen.effects.uniforms import SCENE_UNIFORMS, Sampler, Uniform
from assetgen.engines.unity.restated import restated
from assetgen.engines.unity.shaders import BUILT_IN_TEXTURES, shader_for
from assetgen.formats.contents import joined

_DESCRIPTION = "assetgen.unity.json"
_GROUND = "unity_ground/ground.glb"
_CULL_OFF, _CULL_BACK = 0, 2


def described(packed: Packed) -> dict[str, bytes]:
    """The description, and the ground and shaders that it names."""
    manifest = packed.manifest
    runtime, files = restated(packed)
    materials = []
    for material in runtime.materials.values():
        shader, own = shader_for(material.shader)
        files |= {path: text.encode() for path, text in own.items()}
        where = {"shader": "", "shaderFile": ""} | {"shaderFile" if own else "shader": shader}
        materials.append(where | _material(material))

    # glTFast would make a GameObject of every copy in the main GLB.
    paths = {level.model.file: level.model.file for level in runtime.levels}
    if runtime.ground:
        paths[runtime.levels[0].model.file] = _GROUND
        files[_GROUND] = joined(runtime.ground())
    models = {paths[level.model.file]: _model(runtime, level) for level in runtime.levels}

    textures = {
        entry.file: {
            "srgb": entry.colour_space == "srgb",
            "tiles": entry.tiles,
            "greenDown": entry.green == "down",
        }
        for material in runtime.materials.values()
        for entry in material.textures.values()
    }
    if runtime.wind_map:
        textures[runtime.wind_map] = {"srgb": False, "tiles": True, "greenDown": False}
    description = {
        "name": manifest.name,
        "collider": manifest.collider.file if manifest.collider else "",
        "skipped": manifest.model.file if manifest.model and runtime.fields else "",
        "windMap": runtime.wind_map or "",
        "scene": _values(_scene_values(runtime)),
        "textures": [_texture(manifest, *each) for each in textures.items()],
        "materials": materials,
        "models": [entry | {"file": file} for file, entry in models.items()],
        "groups": [_group(runtime, each, paths) for each in runtime.groups if len(each.levels) > 1],
        "fields": [_field(manifest, runtime, each) for each in runtime.fields],
    }
    return files | {_DESCRIPTION: msgspec.json.format(msgspec.json.encode(description)) + b"\n"}


def _scene_values(runtime: Runtime) -> dict[str, Any]:
    """Any effect may read a scene-wide control, and then needs Scene Wind to set it."""
    read = (each for material in runtime.materials.values() for each in material.shader.uniforms)
    defaults = {
        each.name: each.default
        for each in read
        if isinstance(each, Uniform) and each in SCENE_UNIFORMS
    }
    return defaults | runtime.scene_values


def _texture(manifest: Manifest, file: str, reading: dict[str, bool]) -> dict[str, Any]:
    """With a name for the copy that materials wear, which no other contents or reading can have."""
    flags, path = "".join(str(int(each)) for each in reading.values()), PurePosixPath(file)
    return {"file": file, "shared": f"{manifest.files[file][:16]}_{flags}{path.suffix}"} | reading


def _key(material: RuntimeMaterial) -> str:
    return f"{material.shader.effects[0].group}_{material.key}"


def _material(material: RuntimeMaterial) -> dict[str, Any]:
    shader = material.shader
    switches = {
        "_Sways": shader.has_wind,
        "_WindmapSet": material.windmap_set,
        "_DataSets": material.data_sets,
        "_Layered": material.layered,
        "_Blades": material.blades,
        "_VertexTint": material.tinted,
        "_CutOut": shader.cut_out,
        "_Cull": _CULL_BACK if material.culls else _CULL_OFF,
    }
    slots = (each for each in shader.uniforms if isinstance(each, Sampler))
    blanks = {
        each.name: each.empty
        for each in slots
        if each.empty not in BUILT_IN_TEXTURES and each.name not in material.textures
    }
    return {
        "key": _key(material),
        "title": material.title,
        "transparent": shader.blend,
        "castsShadows": material.casts_shadows,
        "readsScene": shader.reads_scene,
        "values": _values(material.values | switches),
        "blanks": _values(blanks),
        "textures": _links({name: entry.file for name, entry in material.textures.items()}),
    }


def _model(runtime: Runtime, level: Level) -> dict[str, Any]:
    keys = {name: _key(runtime.materials[key]) for name, key in level.model.materials.items()}
    return {"file": level.model.file, "padding": level.sway_margin, "materials": _links(keys)}


def _group(runtime: Runtime, group: Group, paths: dict[str, str]) -> dict[str, Any]:
    levels = []
    for level, nodes in zip(runtime.levels, group.levels, strict=True):
        shown = [each for each in runtime.levels if each.model.file == level.model.file]
        imported = _imported_names([node for each in shown for node in each.nodes])
        # glTFast renames a file's only node, so a whole file is not asked for by names.
        names = [imported[node] for node in nodes] if len(nodes) < len(imported) else []
        levels.append({"file": paths[level.model.file], "nodes": names})
    return {
        "name": group.levels[0][0].name,
        "size": group.size,
        "centre": group.centre.tolist(),
        "levels": levels,
    }


def _imported_names(nodes: list[Node]) -> dict[Node, str]:
    """glTFast numbers the nodes whose names are taken."""
    names: dict[Node, str] = {}
    taken = set()
    for node in sorted(nodes, key=lambda each: each.index):
        numbered = (f"{node.name}_{number}" for number in count())
        names[node] = next(name for name in chain([node.name], numbered) if name not in taken)
        taken.add(names[node])
    return names


def _field(manifest: Manifest, runtime: Runtime, field: Field) -> dict[str, Any]:
    measures = field.measures
    return {
        "name": field.entry.name,
        "file": field.entry.file,
        "hash": manifest.files[field.entry.file],
        "collider": field.entry.collider.file if field.entry.collider else "",
        "thins": measures.thins,
        "size": measures.size,
        "width": measures.width,
        "shadowDistance": shadow_distance(measures.size, field.shadow_distance),
        "leafArea": measures.leaf_area,
        "height": measures.height,
        "pace": float(measures.pace),
        "levels": [
            _model(runtime, level) | {"fullness": fullness}
            for level, fullness in zip(field.levels, measures.fullness, strict=True)
        ],
    }


def _values(values: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "value": np.ravel(value).astype(float).tolist()}
        for name, value in values.items()
    ]


def _links(targets: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "target": target} for name, target in targets.items()]
