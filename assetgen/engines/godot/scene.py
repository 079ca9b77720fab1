"""The scene to drag in, with its meshes, colliders and fields. asset.gd is its script."""

import math
import re
from pathlib import PurePosixPath
from typing import Any

from assetgen.asset import Mesh
from assetgen.asset.detail import detail_distance, lod_end, lod_start, shadow_distance
from assetgen.bundle.pack import Packed
from assetgen.bundle.runtime import Field, Group, Node, untaken
from assetgen.engines.godot.binary import Box, encode_shape
from assetgen.engines.godot.copies import encode_copies
from assetgen.engines.godot.materials import is_rigged, material_path, scene_values
from assetgen.engines.godot.meshes import encode_bare_mesh, encode_mesh
from assetgen.engines.godot.scripts import needed_by
from assetgen.engines.godot.text import Document, Verbatim, built, section

# Until a script knows the camera: Godot's default lens, at 1,080 rows.
_USUAL_SIGHT = 2 * math.tan(math.radians(75 / 2)), 1080
_LONGEST_NAME = 48
# The suffixes by which Godot's own import makes a collider of a node, or leaves it out.
_HINT = re.compile(r"(?i)[-_](?:(?P<solid>col|convcol)(?P<only>only)?|noimp)[\d. _]*$")


def scene_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    scene = _Scene(packed)
    manifest, runtime, document = packed.manifest, packed.runtime, scene.document
    worn = {
        each.title: document.external("Material", material_path(each))
        for each in runtime.materials.values()
    }
    root: dict[str, Any] = {
        "script": document.external("Script", f"{shared_path}/asset.gd"),
        "materials": worn,
        "wind": scene_values(document, runtime),
        "fields": [*map(scene.field, runtime.fields)],
    } | document.needing(shared_path, needed_by("asset.gd"))
    if is_rigged(packed):
        (model,) = manifest.models
        titles = {name: runtime.materials[key].title for name, key in model.materials.items()}
        root["by_name"] = {name: worn[title] for name, title in titles.items()}
        root["sway"] = max(level.sway_margin for level in runtime.levels)
        imported = document.external("PackedScene", model.file)
        nodes = [section("node", name="Model", parent=".", instance=imported)]
    else:
        nodes = [each for group in runtime.groups for each in scene.lods(group)]
    if hulls := [*filter(None, [runtime.collider]), *scene.hulls]:
        shape = {"shape": scene.shape(hulls, "colliders/body.res")}
        nodes.append(section("node", name="Body", type="StaticBody3D", parent="."))
        nodes.append(section("node", shape, name="Shape", type="CollisionShape3D", parent="Body"))
    top = section("node", root, name=_plain(manifest.name), type="Node3D")
    return scene.files | {f"{manifest.name}.tscn": document.encode(top, *nodes)}


class _Scene:
    """Gathers the files that the scene comes to refer to."""

    def __init__(self, packed: Packed) -> None:
        self.document = Document("gd_scene")
        self.files: dict[str, bytes] = {}
        self.hulls: list[Mesh] = []
        """The meshes of a user's model that are named as colliders."""
        self._packed, self._runtime = packed, packed.runtime
        self._taken: dict[int, set[str]] = {}
        # A single asset's meshes keep their files, since scatter tools refer to those.
        self._has_bare_meshes = packed.manifest.compact and bool(packed.runtime.fields)
        self._bare_paths: dict[tuple[bytes, tuple[str, ...]], str] = {}

    def lods(self, group: Group) -> list[str]:
        """Siblings whose names end in LOD0, LOD1 and so on, which is what Terrain3D looks for."""
        detail, sections = detail_distance(group.size, *_USUAL_SIGHT), []
        starts = [lod_start(level, detail) for level in range(len(group.levels))]
        ends = [*starts[1:], lod_end(detail)]
        for level, nodes in enumerate(group.levels):
            for node in nodes:
                if self._is_supplied and (hint := _HINT.search(node.name)):
                    if hint["solid"] and level == 0:
                        self.hulls += [part.mesh for part in node.parts]
                    if hint["only"] or not hint["solid"]:
                        continue
                at = node.parts[0].at
                own = node.name if self._is_supplied else node.parts[0].name
                name = self._name(own, level)
                properties = {
                    "position": built("Vector3", at),
                    "mesh": self._mesh(node, name),
                    # Ranges are measured to the box's centre, so with one box they meet exactly.
                    "custom_aabb": Box(group.bounds - at),
                    "cast_shadow": int(self._casts(node)),
                    "visibility_range_begin": round(starts[level], 4),
                    "visibility_range_end": round(ends[level], 4),
                    "metadata/_detail": {
                        "level": level,
                        "is_last": level == len(starts) - 1,
                        "size": round(group.size, 5),
                    },
                }
                for surface, material in enumerate(self._lacked_by(node)):
                    properties[f"surface_material_override/{surface}"] = material
                heading = {"name": name, "type": "MeshInstance3D", "parent": "."}
                sections.append(section("node", properties, **heading))
        return sections

    def field(self, field: Field) -> dict[str, Any]:
        measures, title = field.measures, PurePosixPath(field.entry.file).stem
        encoded = encode_copies(field, self._packed.manifest.compact)
        copies = self._file("Resource", f"instances/{title}.res", encoded)
        return {
            "copies": copies,
            "size": round(measures.size, 5),
            "height": round(measures.height, 5),
            "pace": measures.pace,
            "fades": measures.fades,
            "leaf_area": round(measures.leaf_area, 5),
            "blade_width": round(measures.width * measures.thins, 6),
            "shadow_distance": round(shadow_distance(measures.size, field.shadow_distance), 3)
            * any(self._casts(level.nodes[0]) for level in field.levels),
            "shape": field.collider and self.shape([field.collider], f"colliders/each_{title}.res"),
            "levels": [
                {
                    "mesh": self._mesh(level.nodes[0], self._name(title, number)),
                    "materials": self._lacked_by(level.nodes[0]),
                    "triangles": level.model.triangles,
                    "fullness": round(measures.fullness[number], 4),
                }
                for number, level in enumerate(field.levels)
            ],
        }

    def shape(self, hulls: list[Mesh], path: str) -> Verbatim:
        encoded = encode_shape(hulls, self._packed.manifest.compact)
        return self._file("ConcavePolygonShape3D", path, encoded)

    @property
    def _is_supplied(self) -> bool:
        return any(model.supplied for model in self._packed.manifest.models)

    def _casts(self, node: Node) -> bool:
        return any(self._runtime.materials[key].casts_shadows for key in node.materials.values())

    def _name(self, title: str, level: int) -> str:
        """For a node and for its mesh's file."""
        stem = re.sub(r"(?i)[ _.-]?lod[ _]?\d+$", "", title)[:_LONGEST_NAME]
        stem = untaken(_plain(stem), self._taken.setdefault(level, set()))
        return f"{stem}_LOD{level}" if stem else f"LOD{level}"

    def _mesh(self, node: Node, name: str) -> Verbatim:
        if not self._has_bare_meshes:
            encoded = encode_mesh(self._runtime, node, name)
            return self._file("ArrayMesh", f"meshes/{name}.tres", encoded)
        # A part with no LODs of its own is the same at every level.
        encoded, worn = encode_bare_mesh(self._runtime, node), tuple(node.materials.values())
        path = self._bare_paths.setdefault((encoded, worn), f"meshes/{name}.res")
        return self._file("ArrayMesh", path, encoded)

    def _lacked_by(self, node: Node) -> list[Verbatim]:
        """The materials that the node's mesh does not hold itself."""
        keys = node.materials.values() if self._has_bare_meshes else ()
        paths = (material_path(self._runtime.materials[key]) for key in keys)
        return [self.document.external("Material", path) for path in paths]

    def _file(self, kind: str, path: str, data: bytes) -> Verbatim:
        self.files[path] = data
        return self.document.external(kind, path)


def _plain(name: str) -> str:
    """Without the punctuation that a node's name or a file's cannot hold."""
    return re.sub(r"[\x00-\x1f!-,./:-@\[-^`{-\xa0\u2028\u2029]|^\W", "_", name)
