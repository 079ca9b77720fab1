"""Godot's binary format, for resources that are nothing but large arrays."""

import struct
from collections.abc import Iterable, Mapping

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array

_GODOT, _FORMAT = (4, 4), 5
_NAMED_IDS_AND_UIDS, _NO_UID, _RESERVED_BYTES = 3, -1, 44
_BYTES, _INTEGERS, _POINTS = 31, 32, 35


def encode_shape(hulls: Iterable[Mesh], deflated: bool) -> bytes:
    # Godot's fronts are clockwise.
    corners = np.concatenate([each.positions[each.triangles[:, ::-1].ravel()] for each in hulls])
    return encode_resource("ConcavePolygonShape3D", {"data": corners})


def encode_resource(kind: str, arrays: Mapping[str, Array]) -> bytes:
    """Each array is a property: bytes, a row of integers, or (n, 3) points."""
    head = b"RSRC" + struct.pack("<5I", 0, 0, *_GODOT, _FORMAT) + _text(kind)
    head += struct.pack("<QIq", 0, _NAMED_IDS_AND_UIDS, _NO_UID) + bytes(_RESERVED_BYTES)
    head += struct.pack("<I", len(arrays)) + b"".join(map(_text, arrays))
    # No external resources, and one of its own.
    head += struct.pack("<2I", 0, 1) + _text("local://1")
    head += struct.pack("<Q", len(head) + 8) + _text(kind) + struct.pack("<I", len(arrays))
    pieces: list[bytes | memoryview] = [head]
    for index, array in enumerate(arrays.values()):
        tag, dtype = (_POINTS, "<f4") if array.ndim == 2 else (_INTEGERS, "<i4")
        if array.dtype == np.uint8:
            tag, dtype = _BYTES, "u1"
        stored = np.ascontiguousarray(array, dtype)
        pieces += [struct.pack("<3I", index, tag, len(array)), stored.data.cast("B")]
        pieces.append(bytes(-stored.nbytes % 4))
    return b"".join([*pieces, b"RSRC"])


def _text(text: str) -> bytes:
    return struct.pack("<I", len(text) + 1) + text.encode("ascii") + b"\0"
