"""How strongly a user's plants may answer the wind: as much as their shape can take."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from assetgen.asset import Material, Mesh, Part
from assetgen.effects import SceneWind, Wind
from assetgen.formats.gust_map import default_wind_map
from assetgen.meshes.edit import merge
from assetgen.meshes.strain import strain

# These shares of the edges change their length by no more than this, with room for the sampling.
_SHARES, _MOST_STRETCH = (95, 99.7), (0.042, 0.13)
# How far the line from a tree's foot to its top leans in the strongest gust, in radians.
_TREE_LEAN = 0.055


def tree_wind(height: float) -> Wind:
    """The shader bends a short trunk less, but a short model of a tree is still a tree."""
    return Wind(trunk_sway=round(min(_TREE_LEAN / (0.2 * height / (height + 3)), 1), 3))


def bearable(meshes: Sequence[Mesh], wind: Wind) -> Wind:
    """That wind, weakened until the meshes keep their shape in it."""
    mesh, share, given = merge(*meshes), 1.0, wind
    for _ in range(6):
        stretch = strain([Part(mesh, Material(wind=wind))], SceneWind(), default_wind_map()).stretch
        excess = float((np.percentile(stretch, _SHARES) / _MOST_STRETCH).max())
        if excess <= 1:
            break
        share /= 1.03 * excess
        weakened = {
            name: float(f"{getattr(given, name) * share:.3g}")
            for name in ("bend_strength", "lean", "flutter")
        }
        wind = replace(given, **weakened, max_bend=round(max(given.max_bend * share, 0.3), 3))
    return wind
