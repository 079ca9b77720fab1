"""Any looping motion of a node's vertices as a few morph targets and their animated weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from assetgen.core.arrays import Array
from assetgen.formats.gltf.glb import GlbReader, GlbWriter, accessor_entry
from assetgen.formats.gltf.stand_ins import cut_buffer

MOST_TARGETS = 24
# The error that is left, over the size of the motion, as root mean squares.
_TOLERANCE = 0.02
_KEY = "assetgen_loop"


def shapes_and_weights(offsets: Array) -> tuple[Array, Array]:
    """(targets, n, 3) and (frames, targets), whose product is near `offsets`, (frames, n, 3).

    The shapes are the motion's principal components. Weights stay in 0..1, as some tools need.
    """
    flat = offsets.reshape(len(offsets), -1)
    mean = flat.mean(axis=0)
    flat = flat - mean
    powers, waves = np.linalg.eigh((flat @ flat.T).astype(float))
    left = np.cumsum(powers.clip(0))
    count = min(int(np.count_nonzero(left > _TOLERANCE**2 * left[-1])), MOST_TARGETS - 1)
    waves = waves[:, ::-1][:, :count].astype(np.float32)
    low, span, shapes = waves.min(axis=0), np.ptp(waves, axis=0), waves.T @ flat
    targets = np.vstack([mean + low @ shapes, span[:, None] * shapes])
    weights = np.column_stack([np.ones(len(flat)), (waves - low) / span])
    return targets.reshape(len(targets), -1, 3), weights.astype(np.float32)


def add_loop(
    glb: GlbWriter, name: str, seconds: float, motions: Mapping[int, Mapping[int, Array]]
) -> None:
    """Adds one animation. `motions` has (frames, vertices, 3) offsets by node and by primitive."""
    document, channels = glb.document, []
    samplers: list[dict[str, int]] = []
    before, length = _lengths(document), glb.length
    for index, moving in motions.items():
        node = document["nodes"][index]
        mesh = document["meshes"][node["mesh"]]
        if sum(other.get("mesh") == node["mesh"] for other in document["nodes"]) > 1:
            mesh = mesh | {"primitives": [dict(each) for each in mesh["primitives"]]}
            node["mesh"] = glb.add("meshes", mesh)
        shapes, weights = shapes_and_weights(np.concatenate([*moving.values()], axis=1))
        ends = np.cumsum([each.shape[1] for each in moving.values()])
        pieces = dict(zip(moving, np.split(shapes, ends[:-1], axis=1), strict=True))
        for place, primitive in enumerate(mesh["primitives"]):
            count = document["accessors"][primitive["attributes"]["POSITION"]]["count"]
            own = pieces.get(place, np.zeros((len(shapes), count, 3), np.float32))
            primitive["targets"] = [{"POSITION": glb.accessor(s, **_range(s))} for s in own]
        mesh["weights"] = [0.0] * len(shapes)
        # The first frame again, so that the loop closes.
        weights = np.vstack([weights, weights[:1]])
        times = np.linspace(0, seconds, len(weights), dtype=np.float32)
        keys = {"input": _keys(glb, times, **_range(times[:, None])), "output": _keys(glb, weights)}
        channels.append({"sampler": len(samplers), "target": {"node": index, "path": "weights"}})
        samplers.append(keys)
    extras = {_KEY: {"from": before, "to": _lengths(document), "bytes": length}}
    entry = {"name": name, "samplers": samplers, "channels": channels, "extras": extras}
    glb.add("animations", entry)


def strip_loop(glb: GlbReader) -> None:
    """Undoes `add_loop`, unless another tool has rewritten the file."""
    document = glb.document
    animations = document.get("animations")
    extras = animations[-1].get("extras") if animations else None
    record = extras.get(_KEY) if isinstance(extras, dict) else None
    if not record or record["to"] != _lengths(document):
        return
    for channel in document["animations"].pop()["channels"]:
        mesh = document["meshes"][document["nodes"][channel["target"]["node"]]["mesh"]]
        mesh.pop("weights", None)
        for primitive in mesh["primitives"]:
            primitive.pop("targets", None)
    if not animations:
        del document["animations"]
    for kind, count in record["from"].items():
        del document[kind][count:]
    cut_buffer(glb, record["bytes"])


def _lengths(document: dict[str, Any]) -> dict[str, int]:
    return {kind: len(document[kind]) for kind in ("accessors", "bufferViews")}


def _keys(glb: GlbWriter, values: Array, **fields: Any) -> int:
    column = np.ascontiguousarray(values).reshape(-1, 1)
    return glb.add("accessors", accessor_entry(glb.view(column.tobytes()), column) | fields)


def _range(values: Array) -> dict[str, Any]:
    return {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
