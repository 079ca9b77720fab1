"""The GLB container: a JSON document and one binary buffer, reached through accessors."""

import struct
from collections.abc import Iterator
from itertools import chain
from typing import Any, Self

import msgspec
import numpy as np

from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import MAX_VERTICES
from assetgen.formats.contents import Contents, Piece, Streamed, pieces_of

VERTICES, INDICES = 34962, 34963

COMPONENTS: dict[int, np.dtype[Any]] = {
    5120: np.dtype("i1"),
    5121: np.dtype("u1"),
    5122: np.dtype("<i2"),
    5123: np.dtype("<u2"),
    5125: np.dtype("<u4"),
    5126: np.dtype("<f4"),
}
_COMPONENT_CODES = {dtype: code for code, dtype in COMPONENTS.items()}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_WIDTH_NAMES = {width: name for name, width in _WIDTHS.items()}
_READ_WIDTHS = _WIDTHS | {"MAT4": 16}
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
        self.length = 0
        self.empty_buffers: list[dict[str, Any]] = []
        """Those that compressed views unpack into."""

    @classmethod
    def extending(cls, glb: "GlbReader") -> Self:
        """Adds to the reader's own document."""
        writer = cls()
        writer.document = glb.document
        writer.append(glb.buffer, len(glb.buffer))
        return writer

    def reader(self) -> "GlbReader":
        buffer = b"".join(chain.from_iterable(map(pieces_of, self._pieces)))
        return GlbReader(self.document, memoryview(buffer))

    def add(self, kind: str, entry: dict[str, Any]) -> int:
        """Appends to one of the document's lists and returns the new index."""
        entries = self.document.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def view(self, data: Piece, **fields: Any) -> int:
        return self.streamed_view(data, len(data), **fields)

    def streamed_view(self, data: Piece | Streamed, length: int, **fields: Any) -> int:
        view = {"buffer": 0, "byteOffset": self.append(data, length), "byteLength": length}
        return self.add("bufferViews", view | fields)

    def append(self, data: Piece | Streamed, length: int) -> int:
        """Returns where it starts in the buffer."""
        start, padding = self.length, bytes(-length % 4)
        self._pieces += [data, padding]
        self.length += length + len(padding)
        return start

    def accessor(self, values: Array, target: int = VERTICES, **fields: Any) -> int:
        values = np.ascontiguousarray(values).reshape(len(values), -1)
        view = self.view(values.data.cast("B"), target=target)
        return self.add("accessors", accessor_entry(view, values) | fields)

    def encode(self) -> Contents:
        """Streamed if any of its views is."""
        buffer = self.document.get("buffers", [{}])[0] | {"byteLength": self.length}
        text = msgspec.json.encode(self.document | {"buffers": [buffer, *self.empty_buffers]})
        text += b" " * (-len(text) % 4)
        total = _HEADER.size + 2 * _CHUNK.size + len(text) + self.length
        if total >= 2**32:
            raise AssetgenError("The model is past GLB's limit of 4 GiB. Use smaller textures.")
        head = _HEADER.pack(b"glTF", 2, total) + _CHUNK.pack(len(text), b"JSON")
        pieces = [head, text, _CHUNK.pack(self.length, b"BIN\0"), *self._pieces]

        def streamed() -> Iterator[Piece]:
            return chain.from_iterable(map(pieces_of, pieces))

        return streamed if any(map(callable, pieces)) else b"".join(streamed())


class GlbReader:
    def __init__(self, document: dict[str, Any], buffer: memoryview) -> None:
        self.document, self.buffer = document, buffer

    @classmethod
    def decode(cls, data: bytes) -> Self:
        start = _HEADER.size + _CHUNK.size
        if len(data) < start or _HEADER.unpack_from(data) != (b"glTF", 2, len(data)):
            raise ValueError("it is truncated, or is not a GLB file")
        end = start + _CHUNK.unpack_from(data, _HEADER.size)[0]
        document = msgspec.json.decode(data[start:end], type=dict[str, Any])
        return cls(document, memoryview(data)[end + _CHUNK.size :])

    def view(self, index: int) -> memoryview:
        view = self.document["bufferViews"][index]
        return self.buffer[view.get("byteOffset", 0) :][: view["byteLength"]]

    def accessor(self, index: int) -> Array:
        """(count, width) of the stored type, whether packed, interleaved or sparse."""
        accessor = self.document["accessors"][index]
        dtype = COMPONENTS[accessor["componentType"]]
        shape = accessor["count"], _READ_WIDTHS[accessor["type"]]
        if "bufferView" in accessor:
            values = self._table(accessor, dtype, shape)
        elif shape[0] > MAX_VERTICES:
            raise ValueError(f"an accessor has {shape[0]:,} rows and no data")
        else:
            values = np.zeros(shape, dtype)
        if sparse := accessor.get("sparse"):
            indices, count = sparse["indices"], sparse["count"]
            rows = self._table(indices, COMPONENTS[indices["componentType"]], (count, 1))
            values = values.copy()
            values[rows[:, 0]] = self._table(sparse["values"], dtype, (count, shape[1]))
        return values

    def floats(self, index: int) -> Array:
        """What a quantised accessor stands for."""
        values = self.accessor(index)
        if values.dtype.kind != "f" and self.document["accessors"][index].get("normalized"):
            return np.maximum(values / np.iinfo(values.dtype).max, -1).astype(np.float32)
        return values.astype(np.float32, copy=False)

    def _table(self, entry: dict[str, Any], dtype: np.dtype[Any], shape: tuple[int, int]) -> Array:
        (count, width), size = shape, dtype.itemsize
        stride = self.document["bufferViews"][entry["bufferView"]].get("byteStride", width * size)
        data = self.view(entry["bufferView"])[entry.get("byteOffset", 0) :]
        if stride < width * size or not 0 <= (count - 1) * stride <= len(data) - width * size:
            raise ValueError("an accessor reaches past its data")
        return np.ndarray(shape, dtype, data, strides=(stride, size))
