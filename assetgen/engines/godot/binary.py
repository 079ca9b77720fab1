"""Godot's binary format, for resources that are mostly large arrays and refer to no others."""

import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from assetgen.asset import Mesh
from assetgen.core.arrays import Array

_GODOT, _FORMAT = (4, 4), 5
_NAMED_IDS_AND_UIDS, _NO_UID, _RESERVED_BYTES = 3, -1, 44
_TEXT, _AABB, _DICTIONARY, _LIST = 5, 15, 26, 30
_BYTES, _INTEGERS, _POINTS, _INTEGER = 31, 32, 35, 40
_DEFLATE, _BLOCK_BYTES, _EFFORT = 1, 1 << 18, 5
# A rounded number keeps this many bits, in steps between these powers of two: 0.06 and 4 mm.
_KEPT_BITS, _STEPS = 15, (-14, -8)


class Box(NamedTuple):
    corners: Array


def rounded(values: Array) -> Array:
    """So that they deflate well. Equal numbers stay equal, and so meshes that met still meet."""
    exponents = (np.frexp(values)[1] - _KEPT_BITS).clip(*_STEPS)
    return np.ldexp(np.rint(np.ldexp(values, -exponents)), exponents)


def encode_shape(hulls: Iterable[Mesh], compact: bool) -> bytes:
    # Godot's fronts are clockwise.
    corners = [
        (rounded(each.positions) if compact else each.positions)[each.triangles[:, ::-1].ravel()]
        for each in hulls
    ]
    return encode_resource("ConcavePolygonShape3D", {"data": np.concatenate(corners)}, compact)


def encode_resource(kind: str, properties: Mapping[str, Any], deflated: bool) -> bytes:
    """An array among the values is bytes, a row of integers, or (n, 3) points."""
    head = b"" if deflated else b"RSRC"
    head += struct.pack("<5I", 0, 0, *_GODOT, _FORMAT) + _text(kind)
    head += struct.pack("<QIq", 0, _NAMED_IDS_AND_UIDS, _NO_UID) + bytes(_RESERVED_BYTES)
    head += struct.pack("<I", len(properties)) + b"".join(map(_text, properties))
    # No external resources, and one of its own.
    head += struct.pack("<2I", 0, 1) + _text("local://1")
    head += struct.pack("<Q", len(head) + 8) + _text(kind) + struct.pack("<I", len(properties))
    pieces: list[bytes | memoryview] = [head]
    for index, value in enumerate(properties.values()):
        pieces += [struct.pack("<I", index), *_variant(value)]
    whole = b"".join([*pieces, b"RSRC"])
    return _in_blocks(whole) if deflated else whole


def _variant(value: Any) -> Iterator[bytes | memoryview]:
    match value:
        case str():
            yield struct.pack("<I", _TEXT) + _text(value)
        case int():
            yield struct.pack("<Iq", _INTEGER, value)
        case Box():
            low, high = value.corners
            yield struct.pack("<I6f", _AABB, *low, *(high - low))
        case dict():
            yield struct.pack("<2I", _DICTIONARY, len(value))
            for key, each in value.items():
                yield from (*_variant(key), *_variant(each))
        case list():
            yield struct.pack("<2I", _LIST, len(value))
            for each in value:
                yield from _variant(each)
        case _:
            tag, dtype = (_POINTS, "<f4") if value.ndim == 2 else (_INTEGERS, "<i4")
            if value.dtype == np.uint8:
                tag, dtype = _BYTES, "u1"
            stored = np.ascontiguousarray(value, dtype)
            yield struct.pack("<2I", tag, len(value))
            yield stored.data.cast("B")
            yield bytes(-stored.nbytes % 4)


def _in_blocks(data: bytes) -> bytes:
    """As FileAccessCompressed has it, which counts a last block even if that is empty."""
    starts = range(0, len(data) + 1, _BLOCK_BYTES)
    blocks = [zlib.compress(data[at : at + _BLOCK_BYTES], _EFFORT) for at in starts]
    head = struct.pack(f"<{3 + len(blocks)}I", _DEFLATE, _BLOCK_BYTES, len(data), *map(len, blocks))
    return b"".join([b"RSCC", head, *blocks, b"RSCC"])


def _text(text: str) -> bytes:
    encoded = text.encode()
    return struct.pack("<I", len(encoded) + 1) + encoded + b"\0"
