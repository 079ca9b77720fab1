"""The scene to drag in: LODs, fields and the collider, as asset.gd and field.gd read them."""

import base64
from itertools import product
from typing import Any

import numpy as np

from assetgen.asset.bounds import box
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Field, Node, Runtime
from assetgen.effects.uniforms import SCENE_UNIFORMS
from assetgen.engines.godot.materials import material_path
from assetgen.engines.godot.text import Document, Verbatim, built, section, uniform_value

_PRELOADED = ("field.gd", "policy.gd", "rules.gd", "weather.gd")


def scene_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    manifest, runtime, document = packed.manifest, packed.runtime, Document("gd_scene")
    root: dict[str, Any] = {
        "script": document.external("Script", f"{shared_path}/asset.gd"),
        "wind": _scene_values(document, runtime),
        "fields": [_field(document, runtime, each) for each in runtime.fields],
    } | document.needing("Script", shared_path, _PRELOADED)
    if (model := manifest.model) and model.supplied:
        paths = {name: material_path(key) for name, key in model.materials.items()}
        root["by_name"] = {name: document.external("Material", paths[name]) for name in paths}
        root["sway"] = max(level.sway_margin for level in runtime.levels)
    else:
        root["levels"] = _levels(document, runtime)
    # A node's name cannot hold a dot.
    nodes = [section("node", root, name=manifest.name.replace(".", "_"), type="Node3D")]
    for level, model in enumerate(manifest.models):
        imported = document.external("PackedScene", model.file)
        nodes.append(section("node", name=f"LOD{level}", parent=".", instance=imported))
    if hull := runtime.collider:
        # Godot's fronts are clockwise.
        corners = built("PackedVector3Array", hull.positions[hull.triangles[:, ::-1]])
        shape = {"shape": document.inner("ConcavePolygonShape3D", data=corners)}
        nodes.append(section("node", name="Body", type="StaticBody3D", parent="."))
        nodes.append(section("node", shape, name="Shape", type="CollisionShape3D", parent="Body"))
    files = {f"{manifest.name}.tscn": document.encode(*nodes)}
    for file in (each.entry.file for each in runtime.fields):
        # An exported game holds resources, and leaves a plain .bin out.
        encoded = base64.b64encode(packed.read(file)).decode()
        held = section("resource", {"metadata/bytes": Verbatim(f'PackedByteArray("{encoded}")')})
        files[f"{file}.tres"] = Document("gd_resource", type="Resource").encode(held)
    return files


def _scene_values(document: Document, runtime: Runtime) -> dict[str, Any]:
    values = {
        each.name: uniform_value(each, runtime.scene_values[each.name])
        for each in SCENE_UNIFORMS
        if each.name in runtime.scene_values
    }
    if runtime.wind_map:
        values["u_wind_map"] = document.external("Texture2D", runtime.wind_map)
    return values


def _surfaces(document: Document, runtime: Runtime, node: Node) -> dict[str, Any]:
    keys = node.materials.values()
    return {
        "materials": [document.external("Material", material_path(key)) for key in keys],
        "shadows": any(runtime.materials[key].casts_shadows for key in keys),
    }


def _levels(document: Document, runtime: Runtime) -> list[list[dict[str, Any]]]:
    """For each LOD, an entry for each node in the order of its GLB."""
    groups = {node: each for each in runtime.groups for level in each.levels for node in level}

    def entry(node: Node) -> dict[str, Any]:
        # Ranges are measured to the box's centre, so with one box for a group they meet exactly.
        group = groups[node]
        corners = np.array([(*corner, 1) for corner in product(*group.bounds.T)])
        low, high = box((corners @ np.linalg.inv(node.matrix).T)[:, :3])
        place = {"box": built("AABB", [low, high - low]), "size": round(group.size, 5)}
        return place | _surfaces(document, runtime, node)

    return [[*map(entry, level.nodes)] for level in runtime.levels]


def _field(document: Document, runtime: Runtime, field: Field) -> dict[str, Any]:
    measures = field.measures
    return {
        "transforms": document.external("Resource", f"{field.entry.file}.tres"),
        "size": round(measures.size, 5),
        "blade_width": round(measures.width * measures.thins, 6),
        "levels": [
            {
                "scene": document.external("PackedScene", level.model.file),
                "fullness": round(fullness, 4),
            }
            | _surfaces(document, runtime, level.nodes[0])
            for level, fullness in zip(field.levels, measures.fullness, strict=True)
        ],
    }
