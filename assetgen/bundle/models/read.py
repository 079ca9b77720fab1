"""The parts in a bundle's GLB."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from assetgen.asset import Material, Mesh, Part, Sway, Texture
from assetgen.core.arrays import Array
from assetgen.effects import STOCK_EFFECTS, Effect, Wind
from assetgen.formats.damage import reading
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.instances import INSTANCING
from assetgen.formats.models.scene import placed_in, world_mesh
from assetgen.formats.models.wind_sets import carried, wind_sets_of


@dataclass(frozen=True)
class StoredPart:
    """A primitive exactly as the file has it, copied back faces included."""

    whole: Part
    wind_sets: Array | None
    tangents: Array | None
    lod: int | None = None
    """Only in a supplied model, which holds all its LODs and has no copied back faces."""

    def part(self) -> Part:
        if self.lod is not None or not self.whole.material.copies_back_faces:
            return self.whole
        mesh = self.whole.mesh
        front = slice(len(mesh.positions) // 2)
        sway = None if self.wind_sets is None else Sway.unpacked(self.wind_sets[front])
        triangles = mesh.triangles[: len(mesh.triangles) // 2]
        tints = None if mesh.tints is None else mesh.tints[front]
        mesh = Mesh(
            mesh.positions[front], triangles, mesh.normals[front], mesh.uvs[front], sway, tints
        )
        return replace(self.whole, mesh=mesh)


@dataclass(frozen=True)
class StoredModel:
    parts: list[StoredPart]
    prototypes: list[StoredPart]
    """Each instanced primitive, once."""
    chunks: list[dict[str, Array]]
    """The attributes of each instanced node."""

    def level(self) -> tuple[Part, ...]:
        return tuple(stored.part() for stored in self.parts)

    def levels(self) -> list[tuple[Part, ...]]:
        lods = sorted({stored.lod or 0 for stored in self.parts}) or [0]
        return [tuple(s.part() for s in self.parts if (s.lod or 0) == lod) for lod in lods]


class Materials:
    """The live materials in extras. Parts and LODs with equal extras share one."""

    def __init__(
        self, textures: Mapping[str, Texture], effects: Mapping[str, type[Effect]] | None = None
    ) -> None:
        """`effects` are the user's, by name."""
        self._textures, self._effects = textures, {**STOCK_EFFECTS, **(effects or {})}
        self._known: dict[bytes, Material] = {}

    def of(self, entry: dict[str, Any]) -> Material:
        extras, textures = entry["extras"]["assetgen"], self._textures
        worn = {
            name: msgspec.convert(extras[name], kind)
            for name, kind in self._effects.items()
            if name in extras and kind is not Wind
        }
        layers = [worn.pop(name) for name in extras.get("layers", [])]
        (surface,) = worn.values()
        material = Material(
            surface,
            textures[extras["texture"]] if "texture" in extras else None,
            msgspec.convert(extras.get("wind"), Wind | None),
            textures[extras["normal_map"]] if "normal_map" in extras else None,
            {slot: textures[title] for slot, title in extras.get("maps", {}).items()},
            layers,
        )
        return self._known.setdefault(msgspec.json.encode(extras), material)


def decode_glb(
    data: bytes, name: str, live: Materials, windmap_set: int, supplied: bool = False
) -> StoredModel:
    with reading(name):
        glb = GlbReader.decode(data)
        materials = [live.of(entry) for entry in glb.document["materials"]]
        if supplied:
            if not (placed := [*_supplied(glb, materials, windmap_set)]):
                raise ValueError("it has no mesh")
            return StoredModel(placed, [], [])

        def parts(nodes: Iterable[dict[str, Any]]) -> list[StoredPart]:
            return [
                _stored(glb, node, primitive, materials[primitive["material"]], windmap_set)
                for node in nodes
                for primitive in glb.document["meshes"][node["mesh"]]["primitives"]
            ]

        nodes = glb.document["nodes"]
        instanced = [node for node in nodes if "extensions" in node]
        attributes = (node["extensions"][INSTANCING]["attributes"] for node in instanced)
        model = StoredModel(
            parts(node for node in nodes if "extensions" not in node),
            parts({node["mesh"]: node for node in instanced}.values()),
            [{key: glb.accessor(index) for key, index in each.items()} for each in attributes],
        )
        if not model.parts and not model.prototypes:
            raise ValueError("it has no mesh")
        return model


def decode_collider(data: bytes, name: str) -> Mesh:
    with reading(name):
        glb = GlbReader.decode(data)
        ((primitive,),) = (mesh["primitives"] for mesh in glb.document["meshes"])
        columns, triangles = _tables(glb, primitive)
        return Mesh(columns["POSITION"], triangles, columns["NORMAL"])


def _supplied(glb: GlbReader, materials: list[Material], windmap_set: int) -> Iterator[StoredPart]:
    """In world space, since a part has no turn or scale of its own."""
    for placed in placed_in(glb):
        if mesh := world_mesh(glb, placed):
            sets = wind_sets_of(glb, placed.primitive["attributes"], windmap_set)
            sway = carried(Sway.unpacked(sets), placed.matrix)
            part = Part(replace(mesh, sway=sway), materials[placed.primitive["material"]])
            yield StoredPart(part, sets, None, placed.lod)


def _tables(glb: GlbReader, primitive: dict[str, Any]) -> tuple[dict[str, Array], Array]:
    columns = {key: glb.accessor(index) for key, index in primitive["attributes"].items()}
    return columns, glb.accessor(primitive["indices"]).reshape(-1, 3)


def _stored(
    glb: GlbReader,
    node: dict[str, Any],
    primitive: dict[str, Any],
    material: Material,
    windmap_set: int,
) -> StoredPart:
    columns, triangles = _tables(glb, primitive)
    sets = None
    if material.wind or f"TEXCOORD_{windmap_set}" in columns:
        sets = wind_sets_of(glb, primitive["attributes"], windmap_set)
    sway = None if sets is None else Sway.unpacked(sets)
    mesh = Mesh(
        columns["POSITION"],
        triangles,
        columns["NORMAL"],
        columns["TEXCOORD_0"],
        sway,
        columns.get("_TINT"),
    )
    name = node["extras"]["assetgen"]["part"] if "extras" in node else ""
    tangents = columns.get("TANGENT")
    return StoredPart(
        Part(mesh, material, name, node.get("translation", (0, 0, 0))),
        sets,
        None if tangents is None else tangents.reshape(len(mesh.positions), 4),
    )
