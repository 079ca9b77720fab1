"""A GLB that holds only meshes, optionally rounded and packed with EXT_meshopt_compression."""

from collections.abc import Container
from typing import Any

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array
from assetgen.formats.gltf.glb import INDICES, VERTICES, GlbReader, GlbWriter, accessor_entry
from assetgen.formats.models.compression import MESHOPT, from_meshopt, meshopt_entry

# Values are rounded to multiples of 2 to this power: for positions and wind data, 0.06 mm.
_EXPONENT = -14
_COARSER = {"NORMAL": -12, "_TINT": -9, "COLOR_0": -9}
_MANTISSA_BITS = 22


def shrunk(source: GlbReader, dropped: Container[str], meshopt: bool) -> GlbWriter:
    """Its plain nodes, without images and the `dropped` attributes. Indices of nodes are kept."""
    document = source.document
    nodes = [node for node in document["nodes"] if "extensions" not in node]
    scene = document["scenes"][0] | {"nodes": [*range(len(nodes))]}
    glb = GlbWriter(asset=document["asset"], scene=0, scenes=[scene if nodes else {}])
    if "materials" in document:
        glb.document["materials"] = [*map(_untextured, document["materials"])]
    store = _Packer(glb).add if meshopt else lambda values, target, _: glb.accessor(values, target)
    for node in nodes:
        mesh, primitives = document["meshes"][node["mesh"]], []
        for primitive in mesh["primitives"]:
            corners, attributes = source.accessor(primitive["indices"]), {}
            for key, index in primitive["attributes"].items():
                if key in dropped:
                    continue
                values = source.accessor(index)
                exponent = _exponent(key, values, corners) if meshopt else None
                values = values if exponent is None else _rounded(values, exponent)
                attributes[key] = store(values, VERTICES, exponent)
                if key == "POSITION":
                    ends = {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
                    glb.document["accessors"][-1] |= ends
            indices = store(corners, INDICES, None)
            primitives.append(primitive | {"attributes": attributes, "indices": indices})
        glb.add("nodes", node | {"mesh": glb.add("meshes", mesh | {"primitives": primitives})})
    if not nodes:
        # A GLB's buffer may not be empty.
        glb.append(bytes(4), 4)
    return glb


def expanded(glb: GlbReader) -> GlbReader:
    """The same document with plain buffer views, if it has packed ones."""
    if MESHOPT[0] not in glb.document.get("extensionsUsed", ()):
        return glb
    plain = GlbWriter()
    for view in glb.document["bufferViews"]:
        if not (entry := meshopt_entry(view)):
            raise ValueError("a view is not compressed like the others")
        data = from_meshopt(glb.buffer[entry["byteOffset"] :][: entry["byteLength"]], entry)
        view |= {"buffer": 0, "byteOffset": plain.append(data, len(data))}
    return GlbReader(glb.document, plain.reader().buffer)


class _Packer:
    """Each view names a place in a second buffer, which has no data until a loader unpacks it."""

    def __init__(self, glb: GlbWriter) -> None:
        self._glb = glb
        self._unpacked: dict[str, Any] = {"byteLength": 0}
        self._unpacked["extensions"] = {MESHOPT[0]: {"fallback": True}}

    def add(self, values: Array, target: int, exponent: int | None) -> int:
        import meshopt

        glb, values = self._glb, np.ascontiguousarray(values)
        entry: dict[str, Any] = {"count": len(values), "byteStride": values[0].nbytes}
        view = {"buffer": 1, "byteOffset": self._unpacked["byteLength"], "target": target}
        if target == INDICES:
            # The codec for triangles would turn them, and with them the order of back faces.
            entry["mode"], data = "INDICES", meshopt.encode_index_sequence(values.ravel())
        else:
            words = values
            if exponent is not None:
                mantissas = np.rint(values * 2.0**-exponent).astype(np.int32)
                words, entry["filter"] = mantissas & 0xFFFFFF | exponent << 24, "EXPONENTIAL"
            entry["mode"], data = "ATTRIBUTES", meshopt.encode_vertex_buffer_level(words, 2, 0)
            view["byteStride"] = entry["byteStride"]
        entry |= {"buffer": 0, "byteOffset": glb.append(data, len(data)), "byteLength": len(data)}
        view |= {"byteLength": values.nbytes, "extensions": {MESHOPT[0]: entry}}
        self._unpacked["byteLength"] += values.nbytes + -values.nbytes % 4
        glb.empty_buffers = [self._unpacked]
        glb.document["extensionsUsed"] = glb.document["extensionsRequired"] = [MESHOPT[0]]
        return glb.add("accessors", accessor_entry(glb.add("bufferViews", view), values))


def _untextured(material: dict[str, Any]) -> dict[str, Any]:
    return {key: material[key] for key in ("name", "doubleSided", "extras") if key in material}


def _exponent(key: str, values: Array, corners: Array) -> int | None:
    """None where rounding would flatten a triangle."""
    largest = max(float(np.abs(values).max()), 1e-9)
    exponent = max(_COARSER.get(key, _EXPONENT), int(np.ceil(np.log2(largest))) - _MANTISSA_BITS)
    if key == "POSITION":
        mesh = Mesh(_rounded(values, exponent), corners.reshape(-1, 3), normals=values)
        return None if mesh.slivers().any() else exponent
    return exponent


def _rounded(values: Array, exponent: int) -> Array:
    return (np.rint(values * 2.0**-exponent) * 2.0**exponent).astype(np.float32)
