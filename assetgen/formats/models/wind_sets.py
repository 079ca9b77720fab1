"""Adds wind data to a user's glTF document, and leaves the rest of it as it is."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from assetgen.asset import Sway
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects import Wind
from assetgen.formats.gltf.glb import GlbReader, GlbWriter
from assetgen.formats.models.materials import uv_sets_read
from assetgen.formats.models.scene import Placed, require_finite

_SET = "TEXCOORD_"


def wind_sets_of(glb: GlbReader, attributes: dict[str, int], first: int) -> Array:
    layered = f"{_SET}{first + Sway.UV_SETS}" in attributes
    count = Sway.LAYERED_UV_SETS if layered else Sway.UV_SETS
    return np.hstack([glb.floats(attributes[f"{_SET}{first + n}"]) for n in range(count)])


def _earlier_extras(material: dict[str, Any]) -> dict[str, Any]:
    extras = material.get("extras")
    return extras.get("assetgen", {}) if isinstance(extras, dict) else {}


def _earlier_set(document: dict[str, Any], primitive: dict[str, Any]) -> int | None:
    """Where the wind data starts, if assetgen has given the primitive some before."""
    return _earlier_extras(document["materials"][primitive["material"]]).get("windmap_set")


def earlier_wind(material: dict[str, Any]) -> Wind | None:
    return msgspec.convert(_earlier_extras(material).get("wind"), Wind | None)


def earlier_sways(glb: GlbReader, placed: Iterable[Placed]) -> dict[Placed, Sway]:
    """The wind data that assetgen has given them before, in world space."""
    sways = {}
    for each in placed:
        first, attributes = _earlier_set(glb.document, each.primitive), each.primitive["attributes"]
        if first and f"{_SET}{first + Sway.UV_SETS - 1}" in attributes:
            require_finite("the wind data", sets := wind_sets_of(glb, attributes, first))
            sways[each] = carried(Sway.unpacked(sets), each.matrix)
    return sways


def own_sets(document: dict[str, Any], primitive: dict[str, Any]) -> set[int]:
    """The numbers of the UV sets that are the user's."""
    numbers = {int(key[len(_SET) :]) for key in primitive["attributes"] if key.startswith(_SET)}
    earlier = _earlier_set(document, primitive)
    return {number for number in numbers if earlier is None or number < earlier}


def painted_weights(glb: GlbReader, primitive: dict[str, Any]) -> Array | None:
    """An artist's windmap has the weight in V, which exporters flip."""
    key = f"{_SET}{_earlier_set(glb.document, primitive) or 1}"
    if key not in primitive["attributes"]:
        return None
    flipped = glb.floats(primitive["attributes"][key])[:, 1]
    require_finite(key, flipped)
    return (1 - flipped).clip(0, 1)


def displaced_sets(document: dict[str, Any], placed: Sequence[Placed], first: int) -> list[int]:
    """The user's sets that the wind data pushes aside. Refuses if a material reads one."""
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
    return sorted(displaced)


def add_wind_sets(glb: GlbWriter, sways: Mapping[Placed, Sway], first: int) -> None:
    """`sways` are in world space. Nodes go on sharing a mesh as long as their wind data agrees."""
    document = glb.document
    by_node: dict[int, dict[int, Array]] = {}
    for placed, sway in sways.items():
        by_node.setdefault(placed.node, {})[placed.place] = carried(
            sway, placed.matrix, back=True
        ).packed()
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


def carried(sway: Sway, matrix: Array, back: bool = False) -> Sway:
    """From a node's space to the world's, or back."""
    linear, taller = matrix[:3, :3].T, np.linalg.norm(matrix[:3, 1])
    if back:
        linear, taller = np.linalg.inv(linear), 1 / taller
    if sway.limb is not None and sway.rise is not None:
        sway = replace(sway, limb=sway.limb @ linear, rise=sway.rise * taller)
    return replace(sway, stem=sway.stem @ linear)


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
