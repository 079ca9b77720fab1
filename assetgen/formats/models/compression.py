"""Unpacks the Draco and meshopt data of a glTF document, so that every engine can read it."""

from typing import Any

import numpy as np

from assetgen.core.limits import require_vertices
from assetgen.formats.gltf.extensions import taken_off
from assetgen.formats.gltf.glb import COMPONENTS, INDICES, VERTICES, GlbWriter

DRACO = "KHR_draco_mesh_compression"
MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
# No stream of meshopt's is smaller than this share of its data.
_BEST_RATIO = 1100


def meshopt_entry(entry: dict[str, Any]) -> dict[str, Any] | None:
    """Takes the extension off a buffer or a view, and returns it."""
    return taken_off(entry, *MESHOPT)


def from_meshopt(data: bytes | memoryview, entry: dict[str, Any]) -> bytes:
    import meshopt

    count, stride = entry["count"], entry["byteStride"]
    require_vertices(count if entry["mode"] == "ATTRIBUTES" else count // 6)
    if not 0 < count * stride <= _BEST_RATIO * len(data):
        raise ValueError("a compressed view claims more data than it can hold")
    mode, undone = entry["mode"], entry.get("filter", "NONE")
    return bytes(meshopt.decode_gltf_buffer(bytes(data), count, stride, mode, undone).tobytes())


def unpack_draco(glb: GlbWriter) -> None:
    """Gives each compressed primitive plain accessors."""
    document, packed = glb.document, glb.reader()
    primitives = [each for mesh in document.get("meshes", ()) for each in mesh["primitives"]]
    found = [(each, entry) for each in primitives if (entry := taken_off(each, DRACO))]
    accessors = document.get("accessors", [])
    require_vertices(sum(accessors[each["attributes"]["POSITION"]]["count"] for each, _ in found))
    for primitive, entry in found:
        import DracoPy

        mesh = DracoPy.decode(bytes(packed.view(entry["bufferView"])))
        for key, number in entry["attributes"].items():
            accessor = accessors[primitive["attributes"][key]]
            values = mesh.get_attribute_by_unique_id(number)["data"]
            values = np.ascontiguousarray(values, COMPONENTS[accessor["componentType"]])
            if key == "POSITION":
                accessor.update(min=values.min(axis=0).tolist(), max=values.max(axis=0).tolist())
            # Each vertex starts on a multiple of four bytes.
            rows = values.view(np.uint8).reshape(len(values), -1)
            rows = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 4)))
            view = glb.view(rows.tobytes(), byteStride=rows.shape[1], target=VERTICES)
            accessor.update(bufferView=view, byteOffset=0, count=len(values))
        corners = np.asarray(mesh.faces, np.uint32).ravel()
        if "indices" not in primitive:
            primitive["indices"] = glb.add("accessors", {"type": "SCALAR"})
        accessor = accessors[primitive["indices"]]
        accessor.pop("min", None), accessor.pop("max", None)
        view = glb.view(corners.tobytes(), target=INDICES)
        accessor.update(bufferView=view, byteOffset=0, count=len(corners), componentType=5125)
        primitive.pop("mode", None)
