"""What the module needs to know of one bundle, worked out here so that it stays small."""

from dataclasses import asdict
from typing import Any

import numpy as np

from assetgen.asset import Part, prototype
from assetgen.bundle.manifest import Manifest, Model, ScatterEntry, TextureEntry
from assetgen.bundle.pack import Packed
from assetgen.effects import Foliage
from assetgen.effects.uniforms import SAMPLERS
from assetgen.engines.common import TunedMaterial, document_of, glb_of, materials_of, scene_values
from assetgen.engines.unpacked import scatter_of, stored_across
from assetgen.formats.gltf.instances import INSTANCING
from assetgen.formats.models.scene import placed_in, world_mesh

_WORTH_HANGING_UP = 2**22


def described(packed: Packed) -> dict[str, Any]:
    manifest = packed.manifest
    assert manifest.model
    documents = [(model, document_of(packed, model)) for model in manifest.models]
    wind_map = manifest.wind_map
    return {
        "name": manifest.name,
        "bounds": manifest.model.bounds,
        "rest_bounds": manifest.model.rest_bounds,
        "shot": manifest.shot,
        "scene": scene_values(manifest),
        "wind_map": wind_map and _image(manifest, wind_map, tiles=True),
        "materials": {key: _material(each, manifest) for key, each in materials_of(packed).items()},
        # A field without ground has nothing in its main file but instances.
        "levels": _supplied(packed, manifest.model)
        if manifest.model.supplied
        else [
            _model(model) | {"spare": _spare_bytes(document)}
            for model, document in documents
            if any("extensions" not in node for node in document["nodes"])
        ],
        "scatters": [_scatter(packed, entry) for entry in manifest.scatters],
    }


def _supplied(packed: Packed, model: Model) -> list[dict[str, Any]]:
    """A user's own model has all its LODs in one file, under nodes that can be nested."""
    glb = glb_of(packed, model)
    levels: dict[int, list[dict[str, Any]]] = {}
    for each in placed_in(glb):
        if world_mesh(glb, each):
            node = glb.document["nodes"][each.node]
            entry = {"name": node.get("name", ""), "mesh": node["mesh"], "place": each.place}
            levels.setdefault(each.lod, []).append(
                entry | {"matrix": each.matrix.T.ravel().tolist()}
            )
    return [_model(model) | {"placed": levels[lod]} for lod in sorted(levels)]


def _image(manifest: Manifest, file: str, **reading: bool) -> dict[str, Any]:
    return {"file": file, "hash": manifest.files[file], **reading}


def _texture(manifest: Manifest, entry: TextureEntry) -> dict[str, Any]:
    srgb, green_down = entry.colour_space == "srgb", entry.green == "down"
    return _image(manifest, entry.file, srgb=srgb, tiles=entry.tiles, green_down=green_down)


def _material(tuned: TunedMaterial, manifest: Manifest) -> dict[str, Any]:
    surface = tuned.surface
    # A plain surface is the GLB's own material.
    groups = () if surface.group == "plain" else ("", surface.group)
    return {
        "name": tuned.names[0],
        "surface": surface.group,
        "wind": tuned.wind is not None,
        "double_sided": tuned.double_sided,
        "cut_out": isinstance(surface, Foliage) and "u_alpha_gain" in tuned.values,
        "casts_shadows": surface.trait("casts_shadows"),
        "values": {"u_alpha_gain": (1.0,) * 4} | tuned.values,
        "textures": {
            each.name: _texture(manifest, tuned.textures[each.name])
            if each.name in tuned.textures
            else {"empty": each.empty}
            for each in SAMPLERS
            if each.group in groups
        },
    }


def _model(model: Model) -> dict[str, Any]:
    return {
        "file": model.file,
        "materials": model.materials,
        "windmap_set": model.windmap_set,
        "sway": float(np.linalg.norm(np.subtract(model.bounds, model.rest_bounds), axis=1).max()),
    }


def _spare_bytes(document: dict[str, Any]) -> int:
    """A GLB ends with its instances, which the module reads from the transforms files instead."""
    starts = [
        document["bufferViews"][document["accessors"][index]["bufferView"]].get("byteOffset", 0)
        for node in document["nodes"]
        if "extensions" in node
        for index in node["extensions"][INSTANCING]["attributes"].values()
    ]
    length = document["buffers"][0]["byteLength"]
    spare = int(length - min(starts, default=length))
    return spare if spare > _WORTH_HANGING_UP else 0


def _scatter(packed: Packed, entry: ScatterEntry) -> dict[str, Any]:
    scatter = scatter_of(packed, entry)
    measures = asdict(prototype.measures_of(scatter))
    levels = [
        _model(model) | {"fullness": fullness, "across": [_across(part) for part in parts]}
        for model, parts, fullness in zip(
            entry.levels, scatter.levels, measures.pop("fullness"), strict=True
        )
    ]
    return {"name": entry.name, "file": entry.file, "levels": levels} | measures


def _across(part: Part) -> list[list[float]] | None:
    """For each stored vertex, if the part is blades."""
    across = stored_across(part)
    return across.astype(float).round(6).tolist() if across.any() else None
