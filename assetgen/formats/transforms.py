"""The transforms file: a header, a table of chunks, then each copy's record."""

import struct
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Instances
from assetgen.asset.instances import RECORD
from assetgen.core.arrays import Array
from assetgen.formats.contents import Streamed

CHUNK = np.dtype([("first", "<u4"), ("count", "<u4"), ("bounds", "<f4", (2, 3))])

_MAGIC, _VERSION = b"AGTF", 1
_HEADER = struct.Struct("<4sIII")


@dataclass(frozen=True)
class Transforms:
    instances: Instances
    bounds: Array
    """(chunks, 2, 3), sway included."""


def encode_transforms(transforms: Transforms) -> Streamed:
    instances = transforms.instances
    table = np.empty(len(transforms.bounds), CHUNK)
    table["first"], table["count"] = instances.chunk_starts[:-1], np.diff(instances.chunk_starts)
    # Rounded outward, so that float32 cuts nothing off.
    outward = np.array([[-np.inf], [np.inf]], np.float32)
    table["bounds"] = np.nextafter(transforms.bounds.astype(np.float32), outward)
    head = _HEADER.pack(_MAGIC, _VERSION, len(table), len(instances)) + table.tobytes()
    return lambda: [head, instances.records.view(np.uint8).data]


def decode_transforms(data: bytes) -> Transforms:
    """The records are a view of `data`."""
    if len(data) < _HEADER.size or _HEADER.unpack_from(data)[:2] != (_MAGIC, _VERSION):
        raise ValueError(f"it is not a transforms file of version {_VERSION}")
    chunks, count = _HEADER.unpack_from(data)[2:]
    start = _HEADER.size + chunks * CHUNK.itemsize
    if len(data) != start + count * RECORD.itemsize:
        raise ValueError(f"its length does not fit {chunks} chunks and {count} instances")
    table = np.frombuffer(data, CHUNK, chunks, _HEADER.size)
    starts = np.append(table["first"].astype(np.int64), count)
    if not np.array_equal(np.diff(starts), table["count"]):
        raise ValueError("its chunks do not follow one another")
    return Transforms(Instances(np.frombuffer(data, RECORD, count, start), starts), table["bounds"])
