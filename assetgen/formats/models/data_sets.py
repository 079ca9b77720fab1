"""Reads the UV sets that carry attributes, and adds them to a user's glTF document."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

import msgspec
import numpy as np

from assetgen.asset.attributes import (
    Attributes,
    Layout,
    from_channels,
    set_count,
    to_channels,
    transformed,
)
from assetgen.asset.mesh import PACKED_LAYERS, PACKED_SWAY
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects import Wind
from assetgen.effects.attributes import CHANNELS, MESH_ATTRIBUTES
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.models.materials import uv_sets_read
from assetgen.formats.models.scene import Placed, require_finite

_SET = "TEXCOORD_"


def stored_layout(glb: GlbReader, primitive: dict[str, Any], first: int) -> Layout:
    """The channels that its material lists. In format 1 the number of sets tells."""
    extras = _earlier_extras(glb.document["materials"][primitive["material"]])
    if "attributes" in extras:
        layout = msgspec.convert(extras["attributes"], dict[str, list[int]])
        for name, channels in layout.items():
            wanted = len(MESH_ATTRIBUTES[name].channels) if name in MESH_ATTRIBUTES else -1
            if len(channels) != wanted or not all(0 <= each < CHANNELS for each in channels):
                raise ValueError(f"it has an unknown attribute {name!r} in channels {channels}")
        return {name: channels for name, channels in layout.items() if channels}
    if f"{_SET}{first + set_count(PACKED_SWAY)}" in primitive["attributes"]:
        return PACKED_LAYERS
    return PACKED_SWAY if "wind" in extras or f"{_SET}{first}" in primitive["attributes"] else {}


def stored_channels(glb: GlbReader, primitive: dict[str, Any], first: int, layout: Layout) -> Array:
    columns = primitive["attributes"]
    sets = [glb.floats(columns[f"{_SET}{first + n}"]) for n in range(set_count(layout))]
    rows = glb.document["accessors"][columns["POSITION"]]["count"]
    return np.hstack(sets) if sets else np.zeros((rows, 0), np.float32)


def _earlier_extras(material: dict[str, Any]) -> dict[str, Any]:
    extras = material.get("extras")
    return extras.get("assetgen", {}) if isinstance(extras, dict) else {}


def earlier_set(document: dict[str, Any], primitive: dict[str, Any]) -> int | None:
    """Where the wind data starts, if assetgen has given the primitive some before."""
    return _earlier_extras(document["materials"][primitive["material"]]).get("windmap_set")


def earlier_wind(material: dict[str, Any]) -> Wind | None:
    return msgspec.convert(_earlier_extras(material).get("wind"), Wind | None)


def earlier_attributes(glb: GlbReader, placed: Iterable[Placed]) -> dict[Placed, Attributes]:
    """Those that assetgen has given them before, in world space."""
    found = {}
    for each in placed:
        if first := earlier_set(glb.document, each.primitive):
            layout = stored_layout(glb, each.primitive, first)
            if layout and f"{_SET}{first + set_count(layout) - 1}" in each.primitive["attributes"]:
                table = stored_channels(glb, each.primitive, first, layout)
                require_finite("the wind data", table)
                found[each] = transformed(from_channels(table, layout), each.matrix)
    return found


def own_sets(document: dict[str, Any], primitive: dict[str, Any]) -> set[int]:
    """The numbers of the UV sets that are the user's."""
    numbers = {int(key[len(_SET) :]) for key in primitive["attributes"] if key.startswith(_SET)}
    earlier = earlier_set(document, primitive)
    return {number for number in numbers if earlier is None or number < earlier}


def painted_weights(glb: GlbReader, primitive: dict[str, Any]) -> Array | None:
    """An artist's windmap has the weight in V, which exporters flip."""
    key = f"{_SET}{earlier_set(glb.document, primitive) or 1}"
    if key not in primitive["attributes"]:
        return None
    flipped = glb.floats(primitive["attributes"][key])[:, 1]
    require_finite(key, flipped)
    return (1 - flipped).clip(0, 1)


def displacement_notes(document: dict[str, Any], placed: Sequence[Placed], first: int) -> list[str]:
    """A note for each of the user's sets that wind data pushes aside. Refuses if one is read."""
    displaced = set()
    for each in placed:
        numbers = {number for number in own_sets(document, each.primitive) if number >= first}
        material = document["materials"][each.primitive["material"]]
        for number in numbers.intersection(uv_sets_read(material)):
            fix = "Use --set windmap_set=2" if number == 1 else "Move that texture to set 0 or 1"
            raise AssetgenError(
                f"The material {material['name']!r} reads {_SET}{number}, "
                f"where wind data has to go. {fix}."
            )
        displaced |= numbers
    return [
        f"Your {_SET}{number} is kept as _{_SET}{number}, which engines do not import."
        for number in sorted(displaced)
    ]


def add_data_sets(glb: GlbWriter, given: Mapping[Placed, Attributes], first: int) -> None:
    """`given` is in world space. Nodes go on sharing a mesh as long as their attributes agree."""
    document = glb.document
    by_node: dict[int, dict[int, Array]] = {}
    for placed, attributes in given.items():
        own = transformed(attributes, placed.matrix, inverse=True)
        rows = len(next(iter(own.values())))
        by_node.setdefault(placed.node, {})[placed.place] = to_channels(own, rows)
    originals = [*document["meshes"]]
    made: dict[tuple[int, bytes], int] = {}
    for index, tables in by_node.items():
        node = document["nodes"][index]
        number, digest = node["mesh"], hashlib.sha256()
        for table in tables.values():
            digest.update((table.round(4) + 0).tobytes())
        if (key := (number, digest.digest())) not in made:
            mesh = copy(originals[number])
            mesh["primitives"] = [
                _with_sets(glb, each, tables[place], first) if place in tables else each
                for place, each in enumerate(mesh["primitives"])
            ]
            if document["meshes"][number] is originals[number]:
                document["meshes"][number], made[key] = mesh, number
            else:
                made[key] = glb.add("meshes", mesh)
        node["mesh"] = made[key]


def _with_sets(
    glb: GlbWriter, primitive: dict[str, Any], table: Array, first: int
) -> dict[str, Any]:
    own = own_sets(glb.document, primitive)

    def aside(attributes: dict[str, int]) -> dict[str, int]:
        kept = {}
        for key, accessor in attributes.items():
            if key.startswith(_SET) and (number := int(key[len(_SET) :])) >= first:
                if number not in own:
                    continue
                while key in attributes:
                    key = f"_{key}"
            kept[key] = accessor
        return kept

    attributes = aside(primitive["attributes"])
    # UV sets cannot skip a number.
    if f"{_SET}0" not in attributes:
        attributes[f"{_SET}0"] = glb.accessor(np.zeros((len(table), 2), np.float32))
    if first > 1:
        attributes.setdefault(f"{_SET}1", attributes[f"{_SET}0"])
    for number, values in enumerate(np.hsplit(table, table.shape[1] // 2), first):
        attributes[f"{_SET}{number}"] = glb.accessor(values)
    changed = primitive | {"attributes": attributes}
    if "targets" in primitive:
        changed["targets"] = [aside(target) for target in primitive["targets"]]
    return changed


def set_extras(entry: dict[str, Any], ours: dict[str, Any]) -> None:
    extras = entry.get("extras", {})
    # glTF allows any value, but only an object has room for ours.
    entry["extras"] = (extras if isinstance(extras, dict) else {"value": extras}) | {
        "assetgen": ours
    }
