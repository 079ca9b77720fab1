"""How far layered wind can move a vertex. The limits are those of effects/wind/maths.glsl."""

import numpy as np

from assetgen.asset.mesh import Sway
from assetgen.core.arrays import Array
from assetgen.effects import Wind


def layer_travel(sway: Sway, wind: Wind) -> tuple[Array, Array]:
    """The most that each vertex's anchor moves, and that the vertex moves about its anchor."""
    assert sway.limb is not None and sway.rise is not None
    rise = np.maximum(sway.rise, 0)
    limb, stem = np.linalg.norm(sway.limb, axis=1), np.linalg.norm(sway.stem, axis=1)
    trunk, up_trunk = 0.2 * wind.trunk_sway, rise / (rise + 3)
    carried = trunk * up_trunk * (2 - up_trunk) + 0.22 * limb / (limb + 1)
    blown, pushed = 1.3 * wind.max_bend, np.pi / 2 * wind.max_bend
    # The sum of every turn that a leaf or a vine can take.
    shaken = np.sqrt(3) * max(0.5 * wind.leaf_flutter, 0.24 * np.sqrt(wind.flutter))
    turn = carried + (blown * stem + pushed + shaken) / (stem + 1)
    return rise * trunk * up_trunk + limb * carried, stem * np.minimum(turn, 2)
