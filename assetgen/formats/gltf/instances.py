"""Instances as the attributes of EXT_mesh_gpu_instancing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from assetgen.asset import Instances
from assetgen.asset.instances import TINT_ONE
from assetgen.core.arrays import Array
from assetgen.formats.gltf.glb import GlbWriter, accessor_entry

INSTANCING = "EXT_mesh_gpu_instancing"

ATTRIBUTES: dict[str, Callable[[Array], Array]] = {
    "TRANSLATION": lambda records: records["position"],
    "ROTATION": lambda records: records["rotation"],
    "SCALE": lambda records: records["scale"].repeat(3).reshape(-1, 3),
    # Floats, because a tint can be above 1.
    "_COLOR_0": lambda records: records["tint"][:, :3] / np.float32(TINT_ONE),
}


def chunk_extensions(glb: GlbWriter, instances: Instances) -> list[dict[str, Any]]:
    """The `extensions` of each chunk's node. The chunks share one buffer view an attribute."""
    chunks = instances.chunks
    attributes: list[dict[str, int]] = [{} for _ in chunks]
    for key, column in ATTRIBUTES.items():
        row = column(instances.records[:1])
        view = glb.streamed_view(partial(_pieces, instances, column), row.nbytes * len(instances))
        entry = accessor_entry(view, row) | ({"normalized": True} if key == "ROTATION" else {})
        for rows, own in zip(chunks, attributes, strict=True):
            span = {"byteOffset": rows.start * row.nbytes, "count": rows.stop - rows.start}
            own[key] = glb.add("accessors", entry | span)
    return [{INSTANCING: {"attributes": own}} for own in attributes]


def _pieces(instances: Instances, column: Callable[[Array], Array]) -> Iterator[memoryview]:
    return (np.ascontiguousarray(column(batch)).data.cast("B") for batch in instances.batches())
