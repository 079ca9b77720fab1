"""What is measured on instances."""

from collections.abc import Iterator

import numpy as np

from assetgen.asset import Instances, Scatter
from assetgen.asset.bounds import chunk_bounds
from assetgen.asset.instances import ROTATION_ONE
from assetgen.bundle.checks.finding import Finding
from assetgen.bundle.manifest import ScatterEntry
from assetgen.core.arrays import Array, length
from assetgen.formats.gltf.instances import ATTRIBUTES

# In metres, for a copy of its own size. Compact meshes are rounded, and machines round differently.
_SLACK = 1e-4


def measure_instances(subject: str, instances: Instances) -> Iterator[Finding]:
    bad, error = 0, 0.0
    for batch in instances.batches():
        x, y, z = np.isfinite(batch["position"].T)
        bad += int(
            np.count_nonzero(~(x & y & z & np.isfinite(batch["scale"]) & (batch["scale"] > 0)))
        )
        lengths = length(batch["rotation"].astype(np.float32))
        error = max(error, float(np.abs(lengths / ROTATION_ONE - 1).max()))
    measured = f"{bad} of {len(instances)} with NaN, infinity or a scale not above 0"
    yield Finding("finite instances", subject, measured, not bad)
    yield Finding("unit rotations", subject, f"length off by up to {error:.1g}", error < 5e-4)


def measure_bounds(entry: ScatterEntry, scatter: Scatter, stored: Array) -> Finding:
    needed = chunk_bounds(scatter)
    slack = _SLACK * scatter.instances.records["scale"].max(initial=1)
    inside = (stored[:, 0] <= needed[:, 0] + slack) & (stored[:, 1] >= needed[:, 1] - slack)
    out = np.count_nonzero(~inside.all(axis=1))
    return Finding("chunk bounds", entry.file, f"{out} of {len(stored)} too small", not out)


def measure_counts(entry: ScatterEntry, instances: Instances) -> Finding:
    found, said = (len(instances), len(instances.chunks)), (entry.instances, entry.chunks)
    measured = "{} in {} chunks, and the manifest says {} in {}".format(*found, *said)
    return Finding("instance count", entry.file, measured, found == said)


def measure_nodes(subject: str, nodes: list[dict[str, Array]], chunks: list[Array]) -> Finding:
    """Whether the GLB's instanced nodes hold the transforms files' chunks."""
    differing = abs(len(nodes) - len(chunks)) + sum(
        not all(
            key in node and np.array_equal(node[key], column(records), equal_nan=True)
            for key, column in ATTRIBUTES.items()
        )
        for node, records in zip(nodes, chunks, strict=False)
    )
    measured = f"{differing} of {len(chunks)} chunks differ from the transforms files"
    return Finding("instanced nodes", subject, measured, not differing)
