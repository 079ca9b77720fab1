"""The file that the editor script reads. Description.cs has its shape: JsonUtility has no maps."""

from typing import Any

import msgspec
import numpy as np

from assetgen.bundle.pack import Packed
from assetgen.effects import Foliage, Plain
from assetgen.engines.common import (
    TunedMaterial,
    document_of,
    is_layered,
    materials_of,
    models_of,
    scene_values,
    sway_margin,
)
from assetgen.engines.unity.fields import field_entry, ground_of
from assetgen.formats.gltf.instances import INSTANCING

_DESCRIPTION = "assetgen.unity.json"
_GROUND = "unity_ground/ground.glb"
_CULL_OFF, _CULL_BACK = 0, 2


def described(packed: Packed) -> dict[str, bytes]:
    manifest, tuned = packed.manifest, materials_of(packed)
    files: dict[str, bytes] = {}
    materials: dict[str, dict[str, Any]] = {}
    models: dict[str, dict[str, Any]] = {}
    for model in models_of(manifest):
        document, links = document_of(packed, model), []
        for index, entry in enumerate(document["materials"]):
            material = _material(tuned[model.materials[entry["name"]]], _columns(document, index))
            materials[material["key"]] = material
            links.append({"name": entry["name"], "target": material["key"]})
        models[model.file] = {"file": model.file, "padding": sway_margin(model), "materials": links}

    levels = [models[model.file] for model in manifest.models]
    if manifest.model and INSTANCING in document_of(packed, manifest.model).get(
        "extensionsUsed", ()
    ):
        # glTFast would make a GameObject of every copy.
        if ground := ground_of(packed, manifest.model):
            files[_GROUND] = ground
            levels[0] |= {"file": _GROUND}
        else:
            levels = []

    textures = {
        entry.file: {
            "file": entry.file,
            "srgb": entry.colour_space == "srgb",
            "tiles": entry.tiles,
            "greenDown": entry.green == "down",
        }
        for material in tuned.values()
        for entry in material.textures.values()
    }
    if gusts := manifest.wind_map:
        textures[gusts] = {"file": gusts, "srgb": False, "tiles": True, "greenDown": False}
    description = {
        "name": manifest.name,
        "collider": manifest.collider.file if manifest.collider else "",
        "windMap": gusts or "",
        "scene": _values(scene_values(manifest)),
        "textures": list(textures.values()),
        "materials": list(materials.values()),
        "levels": levels,
        "fields": [field_entry(packed, each, models) for each in manifest.scatters],
    }
    return files | {_DESCRIPTION: msgspec.json.format(msgspec.json.encode(description)) + b"\n"}


def _columns(document: dict[str, Any], material: int) -> set[str]:
    """The attributes that every primitive with this material has."""
    primitives = (each for mesh in document["meshes"] for each in mesh["primitives"])
    worn = [set(each["attributes"]) for each in primitives if each.get("material") == material]
    return set.intersection(*worn or [set()])


def _material(material: TunedMaterial, columns: set[str]) -> dict[str, Any]:
    group, values = material.surface.group, material.values
    layered = is_layered(columns, material.windmap_set)
    # Other surfaces may have a bake in their vertex colours.
    tinted = "_TINT" in columns and isinstance(material.surface, Foliage | Plain)
    transparent = bool(values.get("u_grid_transparent"))
    switches = {
        "_Sways": material.wind is not None,
        "_WindmapSet": material.windmap_set,
        "_Layered": layered,
        "_VertexTint": tinted,
        "_Cull": _CULL_OFF if material.double_sided or transparent else _CULL_BACK,
    }
    return {
        "key": f"{group}_{material.key}" + "_layered" * layered + "_tinted" * tinted,
        "shader": f"assetgen/{group.title()}",
        "transparent": transparent,
        "castsShadows": values.get("u_foliage_cast_shadows", not transparent),
        "values": _values(values | switches),
        "textures": [
            {"name": name, "target": entry.file} for name, entry in material.textures.items()
        ],
    }


def _values(values: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "value": np.ravel(value).astype(float).tolist()}
        for name, value in values.items()
    ]
