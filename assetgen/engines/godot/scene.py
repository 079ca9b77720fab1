"""The scene to drag in: LODs, fields and the collider, as asset.gd and field.gd read them."""

import base64
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from assetgen.asset import Material, Part, prototype
from assetgen.asset.bounds import box, swaying_bounds
from assetgen.bundle.manifest import Model, ScatterEntry
from assetgen.bundle.models.read import Materials, decode_collider, decode_glb
from assetgen.bundle.pack import Packed
from assetgen.core.arrays import Array
from assetgen.engines.common import TunedMaterial, materials_of, scene_values, sway_margin
from assetgen.engines.godot.materials import material_path
from assetgen.engines.godot.text import Document, Verbatim, built, section
from assetgen.engines.unpacked import scatter_of, stored_across
from assetgen.formats.transforms import decode_transforms

# In sizes of the object, where LOD 0 ends. Each further LOD reaches twice as far.
_DETAIL = 6
# In widths of a blade, where thinning starts: five pixels of 1,080 rows at Godot's default lens.
_FINE = 140
_THINNEST = 16


@dataclass(frozen=True)
class _Surface:
    stored: Part
    """With any copied back faces."""
    material: TunedMaterial


class _Untextured(Materials):
    """Measuring needs no images."""

    def __init__(self, model: Model, tuned: dict[str, TunedMaterial]) -> None:
        self._by_name = {name: tuned[key] for name, key in model.materials.items()}
        self.tuned: dict[int, TunedMaterial] = {}

    def of(self, entry: dict[str, Any]) -> Material:
        tuned = self._by_name[entry["name"]]
        material = Material(tuned.surface, wind=tuned.wind)
        self.tuned[id(material)] = tuned
        return material


def scene_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    manifest, document, tuned = packed.manifest, Document("gd_scene"), materials_of(packed)
    wind = scene_values(manifest)
    if wind and manifest.wind_map:
        wind["u_wind_map"] = document.external("Texture2D", manifest.wind_map)
    own = [model for model in manifest.models if not model.supplied]
    root: dict[str, Any] = {
        "script": document.external("Script", f"{shared_path}/asset.gd"),
        "wind": wind,
        "levels": _levels(document, [_surfaces(packed, each, tuned) for each in own]),
        "fields": [_field(document, packed, each, tuned) for each in manifest.scatters],
    } | document.needing("Script", shared_path, ("field.gd", "weather.gd"))
    if (model := manifest.model) and model.supplied:
        paths = {name: material_path(key) for name, key in model.materials.items()}
        root["by_name"] = {name: document.external("Material", paths[name]) for name in paths}
        root["sway"] = sway_margin(model)
    # A node's name cannot hold a dot.
    nodes = [section("node", root, name=manifest.name.replace(".", "_"), type="Node3D")]
    for level, model in enumerate(manifest.models):
        imported = document.external("PackedScene", model.file)
        nodes.append(section("node", name=f"LOD{level}", parent=".", instance=imported))
    if entry := manifest.collider:
        hull = decode_collider(packed.read(entry.file), entry.file)
        # Godot's fronts are clockwise.
        corners = built("PackedVector3Array", hull.positions[hull.triangles[:, ::-1]])
        shape = {"shape": document.inner("ConcavePolygonShape3D", data=corners)}
        nodes.append(section("node", name="Body", type="StaticBody3D", parent="."))
        nodes.append(section("node", shape, name="Shape", type="CollisionShape3D", parent="Body"))
    files = {f"{manifest.name}.tscn": document.encode(*nodes)}
    for scatter in manifest.scatters:
        # An exported game holds resources, and leaves a plain .bin out.
        encoded = base64.b64encode(packed.read(scatter.file)).decode()
        held = section("resource", {"metadata/bytes": Verbatim(f'PackedByteArray("{encoded}")')})
        files[f"{scatter.file}.tres"] = Document("gd_resource", type="Resource").encode(held)
    return files


def _surfaces(packed: Packed, model: Model, tuned: dict[str, TunedMaterial]) -> list[_Surface]:
    materials = _Untextured(model, tuned)
    stored = decode_glb(packed.read(model.file), model.file, materials, model.windmap_set)
    return [_Surface(each.whole, materials.tuned[id(each.whole.material)]) for each in stored.parts]


def _materials(document: Document, surfaces: list[_Surface]) -> list[Verbatim]:
    return [document.external("Material", material_path(each.material.key)) for each in surfaces]


def _range(first_end: float, step: int, last: int) -> dict[str, float]:
    """An end of 0 is no end."""
    return {
        "begin": round(first_end * 2 ** (step - 1), 3) if step else 0.0,
        "end": round(first_end * 2**step, 3) if step < last else 0.0,
    }


def _levels(document: Document, levels: list[list[_Surface]]) -> list[list[dict[str, Any]]]:
    nodes: dict[tuple[str, tuple[float, ...]], list[Array]] = {}
    grouped: list[dict[Any, list[_Surface]]] = [{} for _ in levels]
    for groups, surfaces in zip(grouped, levels, strict=True):
        for surface in surfaces:
            part = surface.stored
            groups.setdefault((part.name, part.at), []).append(surface)
            reach = swaying_bounds([replace(part, at=(0, 0, 0))])
            nodes.setdefault((part.name, part.at), []).append(reach)

    def entry(node: Any, level: int, surfaces: list[_Surface]) -> dict[str, Any]:
        # Ranges are measured to the box's centre, so with one box for all LODs they meet exactly.
        low, high = box(np.concatenate(nodes[node]))
        return {
            "box": built("AABB", [low, high - low]),
            "shadows": any(each.material.surface.trait("casts_shadows") for each in surfaces),
            "materials": _materials(document, surfaces),
        } | _range(_DETAIL * float((high - low).max()), level, len(levels) - 1)

    return [
        [entry(node, level, surfaces) for node, surfaces in groups.items()]
        for level, groups in enumerate(grouped)
    ]


def _field(
    document: Document, packed: Packed, entry: ScatterEntry, tuned: dict[str, TunedMaterial]
) -> dict[str, Any]:
    chunks = decode_transforms(packed.read(entry.file)).bounds
    radius = float(np.linalg.norm(np.ptp(chunks, axis=1), axis=1).max()) / 2
    scatter = scatter_of(packed, entry)
    measures = prototype.measures_of(scatter)
    levels = [_surfaces(packed, model, tuned) for model in entry.levels]
    fine = _FINE * measures.width * measures.thins
    # The chunk that the camera stands in keeps its finest level.
    first_end = _DETAIL * measures.size + radius
    last = len(levels) - 1
    if measures.thins:
        last = max(last, 1 + int(np.ceil(np.log2((_THINNEST * fine + radius) / first_end))))
    return {
        "transforms": document.external("Resource", f"{entry.file}.tres"),
        "fine_distance": round(fine, 4),
        "shadows": any(each.material.surface.trait("casts_shadows") for each in levels[0]),
        "bands": [
            {"level": min(step, len(levels) - 1)} | _range(first_end, step, last)
            for step in range(last + 1)
        ],
        "levels": [
            {
                "scene": document.external("PackedScene", model.file),
                "materials": _materials(document, level),
                "fullness": round(fullness, 4),
                "blades": [*map(_blade, level, parts)] if measures.thins else [],
            }
            for model, level, parts, fullness in zip(
                entry.levels, levels, scatter.levels, measures.fullness, strict=True
            )
        ],
    }


def _blade(surface: _Surface, part: Part) -> dict[str, Verbatim]:
    return {
        "points": built("PackedVector3Array", surface.stored.mesh.positions),
        "across": built("PackedVector3Array", stored_across(part)),
    }
