"""The parts in a bundle's GLB."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from assetgen.asset import Material, Mesh, Part, Texture
from assetgen.asset.attributes import (
    from_channels,
    transformed,
)
from assetgen.bundle.models.format_1 import with_across
from assetgen.core.arrays import Array
from assetgen.effects import STOCK_EFFECTS, Effect, Wind
from assetgen.formats.damage import reading
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.instances import INSTANCING
from assetgen.formats.gltf.shrinking import expanded
from assetgen.formats.gltf.stand_ins import strip_stand_ins
from assetgen.formats.models.data_sets import stored_channels, stored_layout
from assetgen.formats.models.scene import placed_in, world_mesh


@dataclass(frozen=True)
class StoredPart:
    """A primitive exactly as the file has it, copied back faces included."""

    whole: Part
    channels: Array
    tangents: Array | None
    lod: int | None = None
    """Only in a supplied model, which holds all its LODs and has no copied back faces."""
    format_1: bool = False

    def part(self) -> Part:
        part, mesh = self.whole, self.whole.mesh
        if self.lod is None and part.material.copies_back_faces:
            triangles = mesh.triangles[: len(mesh.triangles) // 2]
            part = part.replace(mesh=mesh.with_vertices(slice(len(mesh.positions) // 2), triangles))
        return with_across(part) if self.format_1 else part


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
            extras.get("material-name", ""),
        )
        # Meshes with different attributes can wear one material.
        drawn = {k: v for k, v in extras.items() if k not in ("attributes", "windmap_set")}
        return self._known.setdefault(msgspec.json.encode(drawn), material)


def decode_glb(
    data: bytes, name: str, live: Materials, windmap_set: int, supplied: bool = False
) -> StoredModel:
    with reading(name):
        glb = expanded(GlbReader.decode(data))
        strip_stand_ins(glb)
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

        # A compact field has only its prototypes' files.
        nodes = glb.document.get("nodes", [])
        instanced = [node for node in nodes if "extensions" in node]
        attributes = (node["extensions"][INSTANCING]["attributes"] for node in instanced)
        model = StoredModel(
            parts(node for node in nodes if "extensions" not in node),
            parts({node["mesh"]: node for node in instanced}.values()),
            [{key: glb.accessor(index) for key, index in each.items()} for each in attributes],
        )
        if "nodes" in glb.document and not model.parts and not model.prototypes:
            raise ValueError("it has no mesh")
        return model


def decode_collider(data: bytes, name: str) -> Mesh:
    with reading(name):
        glb = expanded(GlbReader.decode(data))
        ((primitive,),) = (mesh["primitives"] for mesh in glb.document["meshes"])
        columns, triangles = _tables(glb, primitive)
        return Mesh(columns["POSITION"], triangles, columns.get("NORMAL"))


def _supplied(glb: GlbReader, materials: list[Material], windmap_set: int) -> Iterator[StoredPart]:
    """In world space, since a part has no turn or scale of its own."""
    for placed in placed_in(glb):
        if mesh := world_mesh(glb, placed):
            layout = stored_layout(glb, placed.primitive, windmap_set)
            channels = stored_channels(glb, placed.primitive, windmap_set, layout)
            mesh = mesh.with_attributes(
                **transformed(from_channels(channels, layout), placed.matrix)
            )
            part = Part(mesh, materials[placed.primitive["material"]])
            yield StoredPart(part, channels, None, placed.lod)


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
    layout = stored_layout(glb, primitive, windmap_set)
    channels = stored_channels(glb, primitive, windmap_set, layout)
    mesh = Mesh(
        columns["POSITION"],
        triangles,
        columns["NORMAL"],
        columns["TEXCOORD_0"],
        tints=columns.get("_TINT"),
        attributes=from_channels(channels, layout),
    )
    name = node["extras"]["assetgen"]["part"] if "extras" in node else ""
    extras = glb.document["materials"][primitive["material"]]["extras"]["assetgen"]
    tangents = columns.get("TANGENT")
    return StoredPart(
        Part(mesh, material, name, node.get("translation", (0, 0, 0))),
        channels,
        None if tangents is None else tangents.reshape(len(mesh.positions), 4),
        format_1="attributes" not in extras,
    )
