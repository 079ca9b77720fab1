"""The GLB container: a JSON document and one binary buffer, reached through accessors."""

import struct
from collections.abc import Iterator
from itertools import chain
from typing import Any, Self

import msgspec
import numpy as np

from assetgen.arrays import Array
from assetgen.bundle.contents import Contents, Piece, Streamed, pieces_of
from assetgen.errors import AssetgenError

VERTICES, INDICES = 34962, 34963

_COMPONENTS: dict[int, np.dtype[Any]] = {
    5122: np.dtype("<i2"),
    5123: np.dtype("<u2"),
    5125: np.dtype("<u4"),
    5126: np.dtype("<f4"),
}
_COMPONENT_CODES = {dtype: code for code, dtype in _COMPONENTS.items()}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_WIDTH_NAMES = {width: name for name, width in _WIDTHS.items()}
_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")


def accessor_entry(view: int, values: Array) -> dict[str, Any]:
    return {
        "bufferView": view,
        "componentType": _COMPONENT_CODES[values.dtype],
        "count": len(values),
        "type": _WIDTH_NAMES[values.shape[1]],
    }


class GlbWriter:
    def __init__(self, **document: Any) -> None:
        self.document = document
        self._pieces: list[Piece | Streamed] = []
        self._length = 0

    def add(self, kind: str, entry: dict[str, Any]) -> int:
        """Appends to one of the document's lists and returns the new index."""
        entries = self.document.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def view(self, data: Piece, **fields: Any) -> int:
        return self.streamed_view(data, len(data), **fields)

    def streamed_view(self, data: Piece | Streamed, length: int, **fields: Any) -> int:
        view = {"buffer": 0, "byteOffset": self._length, "byteLength": length, **fields}
        padding = bytes(-length % 4)
        self._pieces += [data, padding]
        self._length += length + len(padding)
        return self.add("bufferViews", view)

    def accessor(self, values: Array, target: int = VERTICES, **fields: Any) -> int:
        values = np.ascontiguousarray(values).reshape(len(values), -1)
        view = self.view(values.data.cast("B"), target=target)
        return self.add("accessors", accessor_entry(view, values) | fields)

    def encode(self) -> Contents:
        """Streamed if any of its views is."""
        text = msgspec.json.encode(self.document | {"buffers": [{"byteLength": self._length}]})
        text += b" " * (-len(text) % 4)
        total = _HEADER.size + 2 * _CHUNK.size + len(text) + self._length
        if total >= 2**32:
            raise AssetgenError("The model is past GLB's limit of 4 GiB. Use smaller textures.")
        head = _HEADER.pack(b"glTF", 2, total) + _CHUNK.pack(len(text), b"JSON")
        pieces = [head, text, _CHUNK.pack(self._length, b"BIN\0"), *self._pieces]

        def streamed() -> Iterator[Piece]:
            return chain.from_iterable(map(pieces_of, pieces))

        return streamed if any(map(callable, pieces)) else b"".join(streamed())


class GlbReader:
    """Reads tightly packed accessors, as `GlbWriter` writes them."""

    def __init__(self, document: dict[str, Any], buffer: memoryview) -> None:
        self.document, self._buffer = document, buffer

    @classmethod
    def decode(cls, data: bytes) -> Self:
        start = _HEADER.size + _CHUNK.size
        if len(data) < start or _HEADER.unpack_from(data) != (b"glTF", 2, len(data)):
            raise ValueError("it is truncated, or is not a GLB file")
        end = start + _CHUNK.unpack_from(data, _HEADER.size)[0]
        document = msgspec.json.decode(data[start:end], type=dict[str, Any])
        return cls(document, memoryview(data)[end + _CHUNK.size :])

    def accessor(self, index: int) -> Array:
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        if "byteStride" in view or "sparse" in accessor:
            raise ValueError("another tool has rewritten its buffers")
        data = self._buffer[view.get("byteOffset", 0) :][: view["byteLength"]]
        dtype, width = _COMPONENTS[accessor["componentType"]], _WIDTHS[accessor["type"]]
        values = np.frombuffer(
            data, dtype, accessor["count"] * width, accessor.get("byteOffset", 0)
        )
        return values.reshape(-1, width)
