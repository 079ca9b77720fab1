"""A stand of blades and cattails."""

from collections.abc import Iterator

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.asset.random import drawer
from assetgen.core.arrays import mix
from assetgen.meshes.edit import merge
from assetgen.nature.plants.budget import thinned
from assetgen.nature.plants.grass.blades import blades
from assetgen.nature.plants.grass.strands import strands
from assetgen.nature.plants.stalks import Stalks, clump, painted_at

# Segments of a blade, segments of a stalk, sides of a head, and the share of blades kept.
_LADDER = (
    *((10, 5, 8, 1), (7, 4, 6, 1), (5, 3, 6, 1), (4, 2, 4, 1), (3, 2, 3, 1), (2, 1, 3, 1)),
    *((2, 0, 3, 0.7), (2, 0, 3, 0.4), (2, 0, 3, 0.25)),
)
_NECK = 0.76
# A head's rings: their shares of the stalk, and their radii.
_ROUNDED = ((_NECK, 0.772, 0.903, 0.915), (0.22, 1, 1, 0))
_BLUNT = ((_NECK, 0.772, 0.915), (0.22, 1.1, 0.85))


def reeds(
    rng: Random,
    *,
    height: float = 1.6,
    spread: float = 0.22,
    count: int = 30,
    cattails: int = 5,
    bend: float = 30,
) -> Iterator[list[Mesh]]:
    """Ever coarser versions of one stand, for `within`: its blades, then any cattails."""
    draw = drawer(rng, count)
    root, heading, out = clump(rng.child("blades"), count, spread)
    nodding = draw("nod", 0, 1) ** 3
    stature = mix(0.92, 0.55, out**2) * draw("stature", 0.62, 1) * (1 - 0.15 * nodding)
    shape = {
        "height": height * stature,
        "tilt": out * draw("tilt", 3, 20),
        "bend": bend * (draw("bend", 0.25, 1) + 2.8 * nodding),
        "twist": draw("twist", -70, 70),
        "heading": heading + draw("veer", -45, 45),
        "droop": 1.4 + nodding,
        "root": root,
    }
    width = height * draw("width", 0.026, 0.04)
    for segments, joints, sides, share in _LADDER:
        kept, gain = thinned(count, share)
        # Chords cut inside a blade's outline, so coarser ones are wider.
        wider = width[kept] * (1 + 0.9 / segments**2) * gain**0.85
        some = {name: values[kept] for name, values in shape.items()}
        meshes = [blades(strands(**some, width=wider, waist=0.72, segments=segments))]
        if cattails:
            meshes.append(_cattails(rng.child("tails"), cattails, height, spread, joints, sides))
        yield meshes


def _cattails(
    rng: Random, count: int, height: float, spread: float, joints: int, sides: int
) -> Mesh:
    root, heading, out = clump(rng, count, spread * 0.8)
    stature, bend, girth = rng.stream("shape").random((3, count))
    stature = mix(1, 0.84, out**2) * mix(0.84, 1, stature)
    tall = height * stature / stature.max()
    curves = strands(
        height=tall, tilt=8 * out, bend=3 + 11 * bend, heading=heading, root=root, segments=24
    )
    stalks, thin = Stalks(curves), height * 0.005
    thick = (tall * mix(0.017, 0.021, girth))[:, None]
    shares, profile = np.array(_ROUNDED if sides > 4 else _BLUNT)
    pieces = (
        (np.linspace(0, _NECK, joints + 1), thin * np.linspace(1.3, 0.8, joints + 1), 3),
        (shares, thick * profile, sides),
        ((0.9, 1), (thin, 0), 3),
    )
    if not joints:
        stalk = painted_at(stalks.strips((0, 0.8), thin, heading), (0.5, 0.8))
        head = stalks.tubes((0.72, 0.83, 0.97), thick * (0, 1.4, 0), sides)
        head = head.replace(triangles=head.triangles[~head.slivers()])
        return merge(stalk, painted_at(head, (0.5, 0.5)))
    meshes = []
    for third, (rings, radii, round_) in enumerate(pieces):
        v = 1 - (third + np.linspace(0.1, 0.9, len(rings))) / 3
        uvs = np.stack(np.meshgrid(np.linspace(0, 1, round_ + 1), v), axis=-1)
        meshes.append(painted_at(stalks.tubes(rings, radii, round_), uvs))
    return merge(*meshes)
