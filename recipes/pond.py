from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, smoothstep, textures

# The meadow's roots and tips, and its drier patches.
_MEADOW = {
    "spring": ("#4c8a2c", "#b4e05c", "#8fbf44"),
    "summer": ("#4a7d26", "#bcd655", "#9ab544"),
    "autumn": ("#77782c", "#e6c562", "#bd9c45"),
    "winter": ("#dfe7f0", "#cdbb90", "#f6f9ff"),
}


@ag.recipe
def pond(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Passed on to every plant")] = "summer",
    blockout: Annotated[bool, param("The same layout as boxes in the grid")] = False,
    blades: Annotated[int, param("Blades of grass in the meadow", 100, 5_000_000)] = 40_000,
    size: Annotated[int, param("Side of the larger textures", 256, 2048, "px")] = 512,
) -> ag.Asset:
    """A willow over a pond, with reeds, rocks, flowers and woods, in one wind."""
    root, tip, dry = _MEADOW[season]
    bays, knolls, hills = (geometry.swell(rng.child(across), across) for across in (5, 14, 110))

    def make(recipe: str, **settings: object) -> ag.Asset:
        shared = {"season": season, "size": size}
        return ag.ingredient(recipe).make(rng.child(recipe), shared | settings)

    def height(x: Array, z: Array) -> Array:
        shore = np.hypot((x - 1) / 7.5, (z - 2) / 5.5) + 0.12 * bays(x, z)
        rolling = smoothstep(1.1, 3, shore) * (0.6 + 0.5 * knolls(x, z))
        far = smoothstep(25, 220, np.hypot(x, z)) * (15 + 14 * hills(x, z))
        return 1.7 * smoothstep(0.2, 1.25, shore) - 1.4 + rolling + far

    def meadow(x: Array, y: Array, z: Array) -> Array:
        return smoothstep(0.02, 0.14, y) * smoothstep(24, 5, np.hypot(x, z - 9)) ** 2

    def drifts(x: Array, y: Array, z: Array) -> Array:
        return meadow(x, y, z) * smoothstep(0, 0.5, bays(z, x))

    def margin(x: Array, y: Array, z: Array) -> Array:
        return smoothstep(0.3, 0.1, abs(y + 0.05)) * smoothstep(0.1, 0.4, bays(z, x)) * (z < 5)

    def woods(x: Array, y: Array, z: Array) -> Array:
        away = np.hypot(x, z - 9)
        return (
            smoothstep(28, 36, away)
            * smoothstep(190, 30, away)
            * smoothstep(0, 0.4, knolls(x / 3, z / 3))
        )

    land = geometry.Land(rng, height)
    ground = land.painted(
        root,
        (dry, lambda x, y, z: smoothstep(8, 24, np.hypot(x, z - 9)) * (0.6 + 0.4 * knolls(z, x))),
        ("#a89868", lambda x, y, z: smoothstep(0.15, 0, y)),
    )
    lake = {
        "water.shallow_colour": "#38b8a880",
        "water.deep_colour": "#0d6484",
        "water.foam_amount": 0.08,
    }
    calm = {
        "water.wave_amplitude": 0.012,
        "water.caustics_strength": 1.5,
        "water.depth_distance": 4,
    }
    water = make("water", width=22, segments=16, **lake, **calm)
    grass = make(
        "grass_strand",
        height=0.42,
        width=0.04,
        segments=3,
        root_colour=root,
        tip_colour=tip,
        **{"foliage.root_colour": root},
    )
    stone = make("rock", cover="snow" if season == "winter" else "moss", tallness=1.3)
    scene = ag.Asset(
        *ground.parts,
        *water.parts,
        land.stand("willow", make("willow", spread=1.15), (-5.5, -2.5, 1, 0)),
        land.stand(
            "rocks",
            stone,
            (5.5, 3, 1.4, 0),
            (4, 4.2, 0.8, 90),
            (-3.6, 3.5, 1, 200),
            (7, 1, 0.9, 40),
        ),
        land.grow("reeds", make("reeds"), 36, margin, scale_variation=0.3, tilt=8),
        land.grow("grass", grass, blades, meadow, tint_variation=0.4),
        land.grow("daisies", make("flower"), 70, drifts, scale=1.3, tilt=10, tint_variation=0),
        land.grow(
            "poppies", make("flower(kind=poppy)"), 50, drifts, scale=1.2, tilt=10, tint_variation=0
        ),
        land.grow("oaks", make("tree", triangles=3000), 110, woods, tilt=3, scale_variation=0.3),
        land.grow(
            "pines",
            make("tree(species=pine)", triangles=2000),
            90,
            woods,
            tilt=2,
            scale_variation=0.3,
        ),
        shot=ag.Shot(eye=(1, 4, 20), target=(0, 2.2, 0), field_of_view=38, walk=(3.5, 10.5)),
    )
    return geometry.blocked_out(scene, without=("grass",)) if blockout else scene
