"""A rosette of arching fronds."""

from collections.abc import Iterator

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.asset.random import drawer
from assetgen.authoring.style import Style
from assetgen.core.arrays import mix
from assetgen.nature.lowpoly.leaves import frond
from assetgen.nature.plants.branches import UP, Sites, arcs, bearings
from assetgen.nature.plants.budget import thinned
from assetgen.nature.plants.leaf_cards import sprays
from assetgen.nature.plants.stalks import clump

# Segments of a frond, its fold, and the share of the fronds that are kept.
_LADDER = (
    *((segments, -0.3, 1.0) for segments in (10, 7, 5, 4)),
    *((4, 0, 1), (3, 0, 1), (2, 0, 1), (2, 0, 0.72), (2, 0, 0.5)),
)
_SOLID_LADDER = (
    *((segments, -0.3, 1.0) for segments in (14, 10, 7, 4)),
    *((2, -0.3, 1), (2, -0.3, 0.6)),
)
_OLD = (0.5, 0.66, 0.7)


def fronds(
    rng: Random,
    *,
    length: float = 0.9,
    count: int = 16,
    droop: float = 0.5,
    style: Style = "stylised",
) -> Iterator[list[Mesh]]:
    """Ever coarser versions of one fern, for `within`. Young fronds stand in the middle."""
    draw = drawer(rng, count)
    root, heading, out = clump(rng, count, 0.04 * length)
    heading, age = heading - 90, out**2
    reach = (length * mix(0.8, 1, np.sin(age * 2.4)) * draw("length", 0.78, 1.1))[:, None]
    rise = mix(86, 48, age) + draw("rise", -6, 4)
    fall = mix(50, 130, droop) * mix(0.85, 1, age) * draw("fall", 0.75, 1.15)
    via = root + bearings(heading, rise) * reach * 0.58
    end = via + bearings(heading + draw("veer", -22, 22), rise - fall) * reach * 0.56
    end[:, 1] = np.maximum(end[:, 1], 0.1 * length)
    across = bearings(heading + 90, draw("roll", -20, 20)) * reach * 0.2
    sites = Sites(root, np.broadcast_to(UP, root.shape), 0 * age, 0 * age, root)
    cells = rng.stream("cells").integers(4, size=count)
    # Old fronds are darker and cooler, which tells each from the one behind it.
    tints = mix(1, np.array(_OLD), (0.6 * age + draw("tint", 0, 0.4))[:, None])
    for segments, fold, share in _SOLID_LADDER if style == "lowpoly" else _LADDER:
        kept, gain = thinned(count, share)
        # Chords cut inside the arch, and a flat frond shows less from the side.
        higher = root + (via - root) * (1 + 0.5 / segments**2)
        wider = across * (1 if fold else 1.05) * gain
        paths = arcs(root, higher, end, segments)[kept]
        mesh = sprays(sites[kept], paths, wider[kept], cells[kept], fold=fold)
        mesh = mesh.replace(tints=tints[kept].repeat(len(mesh.positions) // len(kept), axis=0))
        yield [frond(mesh, segments) if style == "lowpoly" else mesh]
