from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Colour, geometry, param, textures

_EYE_HEIGHT, _MOST_FACETS = 1.7, 40


@ag.recipe
def meadow(
    rng: ag.Random,
    width: Annotated[float, param("Side of the ground", 4, 10_000, "m")] = 200,
    relief: Annotated[float, param("Height of the hills, over the width", 0, 0.3)] = 0.08,
    density: Annotated[float, param("Blades near the camera", 1, 5000, "per m2")] = 220,
    height: Annotated[float, param("Of a typical blade", 0.02, 3, "m")] = 0.4,
    blade_width: Annotated[float, param("Width of a typical blade", 0.002, 0.3, "m")] = 0.028,
    season: Annotated[textures.Season, param("Green, gold, or dry and in snow")] = "summer",
    turf: Annotated[Colour | None, param("In place of the season's", palette="turf")] = None,
    size: Annotated[int, param("Side of the ground's maps", 16, 2048, "px")] = 512,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """Rolling hills of long grass, whose blades are placed round the camera and not stored."""
    hills = textures.hills(rng, frequency=max(min(round(width / 150), 8), 2), erosion=0.2, size=129)
    segments = _MOST_FACETS if style == "lowpoly" else 128
    land = geometry.Terrain(rng, hills * relief * width + 0.1, width, size=size, segments=segments)
    # Winter's snow is a layer over autumn's turf, so that the weather can clear it.
    grown = "autumn" if season == "winter" else season
    ground = ag.styled(land.model(season=grown, turf=turf, rock_slope=60, beach=0), style)
    if season == "winter":
        ground = ground.with_materials(lambda each: each.replace(layers=[ag.Snow(amount=0.45)]))
    blade = ag.ingredient("grass_strand", height=height, width=blade_width, segments=3)
    variety = {"scale_variation": 0.5, "tilt": 24, "tint_variation": 0.6, "most": 500_000}
    layer = geometry.Layer("grass", blade, density=density, stored=False, slope=(0, 60))
    grass = geometry.plant(rng, ground, [layer.replace(**variety)], season=season, style=style)

    # The view is down a slope, to higher ground that hides the edge beyond it.
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = 0.35 * width * np.array([np.sin(turns), np.cos(turns)])
    heights = land.height(*ring)
    fall, overlook = heights - land.height(*0.7 * ring), heights - np.roll(heights, 12)
    x, z = ring[:, (fall - overlook.clip(0)).argmax()]
    eye = np.array([x, land.height(x, z) + _EYE_HEIGHT + height, z])
    ahead = np.array([-x, -0.16 * np.hypot(x, z), -z]) * min(40 / width, 1)
    shot = ag.Shot(tuple(eye), tuple(eye + ahead), 45)
    return ag.Asset(*ground.parts, *grass, collider=ground.collider, shot=shot)
