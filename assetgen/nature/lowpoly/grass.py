"""A tuft of real blades, in place of painted cards."""

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.core.arrays import mix
from assetgen.nature.plants.budget import thinned
from assetgen.nature.plants.grass.blades import blades
from assetgen.nature.plants.grass.strands import strands
from assetgen.nature.plants.stalks import clump


def solid_tuft(
    rng: Random, count: int, *, height: float, width: float, blade_width: float, bend: float
) -> list[Mesh]:
    """Three ever coarser versions of a round tuft of broad blades, about `width` across."""
    root, heading, out = clump(rng, count, 0.2 * width)
    stature, curve, veer, shade = rng.stream("blades").random((4, count))
    stature = mix(1, 0.55, out**2) * mix(0.7, 1, stature)
    levels = []
    for segments, share in ((3, 1), (2, 0.65), (1, 0.7)):
        kept, gain = thinned(count, share)
        curves = strands(
            height=height * stature[kept] / stature.max(),
            width=blade_width * gain * (1.3 if segments == 1 else 1),
            tilt=out[kept] * 20 * min(width / height, 1.5),
            bend=bend * mix(0.3, 1.1, curve[kept]),
            twist=80 * veer[kept] - 40,
            heading=heading[kept] + 60 * veer[kept] - 30,
            root=root[kept],
            segments=segments,
        )
        light = mix(0.75, 1, shade[kept]).repeat(2 * segments + 1)
        levels.append(blades(curves).replace(tints=np.outer(light, (1, 1, 1))))
    return levels
