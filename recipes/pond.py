from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Array, Colour, geometry, param, smoothstep, textures

_TURF = {"spring": "#4c8a2c", "summer": "#447a28", "autumn": "#77742c", "winter": "#e4ebf4"}
_TIPS = {"spring": "#aedc5a", "summer": "#b6d856", "autumn": "#e2bf5e", "winter": "#cdbb90"}


@ag.recipe
def pond(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Passed on to every plant")] = "summer",
    blockout: Annotated[bool, param("The same layout as boxes in the grid")] = False,
    blades: Annotated[int, param("Blades of grass in the meadow", 100, 5_000_000)] = 50_000,
    turf: Annotated[Colour | None, param("In place of the season's", palette="turf")] = None,
    tips: Annotated[Colour | None, param("Of the grass, likewise", palette="grass")] = None,
    water: Annotated[Colour, param("Colour of the pond", palette="water")] = "#0a4a58",
    size: Annotated[int, param("Side of the larger textures", 256, 2048, "px")] = 512,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A willow over a pond, with reeds, rocks, flowers and woods, in one wind."""
    turf, tips = turf or _TURF[season], tips or _TIPS[season]
    make = ag.maker(rng, season=season, size=size, style=style, **{"foliage.root_colour": turf})
    bays, knolls, hills = (geometry.swell(rng.child(across), across) for across in (5, 16, 110))

    def height(x: Array, z: Array) -> Array:
        shore = np.hypot((x - 1.5) / 10, (z - 0.5) / 8.5) + 0.1 * bays(x, z)
        rolling = smoothstep(1.1, 2.5, shore) * (0.5 + 0.4 * knolls(x, z))
        far = smoothstep(35, 280, np.hypot(x, z)) * (17 + 16 * hills(x, z))
        return 1.6 * smoothstep(0.3, 1.2, shore) - 1.35 + rolling + far

    def meadow(x: Array, y: Array, z: Array) -> Array:
        return smoothstep(0.02, 0.1, y) * smoothstep(17, 5, np.hypot(0.9 * x, z - 15))

    def pasture(x: Array, y: Array, z: Array) -> Array:
        return (y > 0.06) * (1 - meadow(x, y, z)) * smoothstep(42, 0, np.hypot(x, z - 2))

    def drifts(x: Array, y: Array, z: Array) -> Array:
        return meadow(x, y, z) * smoothstep(-0.1, 0.5, bays(z, x))

    def margin(x: Array, y: Array, z: Array) -> Array:
        return smoothstep(0.25, 0.1, abs(y + 0.08)) * smoothstep(0, 0.4, bays(z, x)) * (z < 4)

    def woods(x: Array, y: Array, z: Array) -> Array:
        # Clear of the camera, and of the willow's outline.
        away = np.minimum(np.hypot(x + 14, z + 10), np.hypot(x, z - 25) + 10)
        return smoothstep(0.1, 0.4, knolls(x / 2, z / 2)) * (away > 38) * smoothstep(190, 0, away)

    land = geometry.Land(rng, height)
    sunny = tips, lambda x, y, z: (1 - meadow(x, y, z)) * (0.36 + 0.2 * knolls(z, x))
    ground = land.painted(turf, sunny, ("#9c9060", lambda x, y, z: smoothstep(0.1, -0.05, y)))
    ground = geometry.surfaced(rng, ground, "snow" if season == "winter" else "grass", size)
    lake = make("water", calm=True, width=28, segments=8, colour=water)
    grass = f"grass_strand(height=0.38 root_colour={turf} tip_colour={tips})"
    fine, broad = make(grass, segments=3), make(grass, segments=1, width=0.1)
    stone = make("rock", cover="snow" if season == "winter" else "moss", tallness=1.3)
    willow = make("willow", size=2 * size, triangles=12_000, crookedness=0.7)
    rocks = (6.8, 4.2, 1.7, 0), (4.9, 5.6, 1.2, 90), (8.4, 2.4, 1.1, 40), (-3.4, 4.6, 1.1, 200)
    scene = ag.Asset(
        *ground.parts,
        *lake.parts,
        land.stand("willow", willow, (-7.6, -1.6, 1.15, 262)),
        land.stand("rocks", stone, *rocks),
        land.stand("birches", make("tree(species=birch)"), (13, -9, 0.9, 0), (16.5, -7, 0.7, 99)),
        land.grow("reeds", make("reeds", triangles=300), 44, margin),
        land.grow("bushes", make("bush"), 16, lambda x, y, z: (abs(z + 12) < 2) * (abs(x) < 24)),
        land.grow("grass", fine, (blades + 1) // 2, meadow, tilt=22, tint_variation=0.6),
        land.grow("far_grass", broad, blades // 2, pasture, tilt=22, clump_size=3),
        land.grow("daisies", make("flower"), 80, drifts, scale=1.1),
        land.grow("poppies", make("flower(kind=poppy)"), 44, drifts, scale=0.9),
        land.grow("lupins", make("flower(kind=lupin)"), 30, lambda x, *p: drifts(x, *p) * (x < -3)),
        land.grow("oaks", make("tree", triangles=3000), 170, woods),
        land.grow("pines", make("tree(species=pine)", triangles=2000), 110, woods),
        collider=ground.collider,
        push=ag.Push(recovery=3),
        shot=ag.Shot((1, 4.8, 25), (0, 2.2, 0), 38),
        light=ag.Light(sun_azimuth=-62, sun_elevation=36),
    )
    return geometry.blocked_out(scene, without=("grass", "far_grass")) if blockout else scene
