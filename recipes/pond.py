from typing import Annotated, Any

import numpy as np

import assetgen as ag
from assetgen import Array, Colour, geometry, ingredient, param, smoothstep, textures
from assetgen.geometry import Layer

_ROCKS = (6.8, 4.2, 1.7, 0), (4.9, 5.6, 1.2, 90), (8.4, 2.4, 1.1, 40), (-3.4, 4.6, 1.1, 200)


@ag.recipe
def pond(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Passed on to every plant")] = "summer",
    blockout: Annotated[bool, param("The same layout as boxes in the grid")] = False,
    blades: Annotated[int | None, param("Stores so many blades of grass", 100, 5_000_000)] = None,
    turf: Annotated[Colour | None, param("In place of the season's", palette="turf")] = None,
    tips: Annotated[Colour | None, param("Of the grass, likewise", palette="grass")] = None,
    water: Annotated[Colour, param("Colour of the pond", palette="water")] = "#0a4a58",
    size: Annotated[int, param("Side of the larger textures", 256, 2048, "px")] = 512,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A willow over a pond, with reeds, rocks, flowers and woods, in one wind."""
    bays, knolls = (geometry.swell(rng.child(across), across) for across in (5, 16))
    z, x = np.mgrid[-48:48:129j, -48:48:129j]
    shore = np.hypot((x - 1.5) / 10, (z - 0.5) / 8.5) + 0.1 * bays(x, z)
    rolling = smoothstep(1.1, 2.5, shore) * (0.5 + 0.4 * knolls(x, z))
    heights = 1.6 * smoothstep(0.3, 1.2, shore) - 1.35 + rolling
    land = geometry.Terrain(rng, heights, 96, size=size, segments=64 if style == "lowpoly" else 128)
    lake = ag.maker(rng)("water", calm=True, colour=water, size=256).parts[0].material
    ground = land.model(season=season, turf=turf, sand="mud", beach=0.06, water=lake, horizon=22)

    def near(x: Array, y: Array, z: Array) -> Array:
        return smoothstep(17, 5, np.hypot(0.9 * x, z - 15)) + smoothstep(45, 0, np.hypot(x, z)) / 9

    def far_bank(x: Array, y: Array, z: Array) -> Array:
        return (np.hypot(x + 14, z + 10) > 22) * (np.hypot(x, z - 25) > 46)

    blade = ingredient("grass_strand", height=0.38, width=0.028, segments=3, tip_colour=tips)
    grass = Layer("grass", blade, density=220, scale_variation=0.5, tilt=22, tint_variation=0.6)
    stored = {"density": None, "count": blades, "where": near} if blades else {"stored": False}
    oak, pine = (ingredient("tree", species=each, triangles=3000) for each in ("oak", "pine"))
    drift: dict[str, Any] = {"density": 1.1, "where": near, "patches": 4, "patch_cover": 0.3}
    layers = [
        Layer("willow", ingredient("willow", triangles=12_000), places=[(-7.6, -1.6, 1.15, 262)]),
        Layer("rocks", ingredient("rock", tallness=1.3), places=_ROCKS),
        Layer("birches", ingredient("tree", species="birch"), places=[(13, -9), (17, -7, 0.7)]),
        Layer("oaks", oak, density=0.012, where=far_bank, footprint=2.5),
        Layer("woods", [oak, pine], density=0.004, on=("horizon",), mask="none", patches=60),
        Layer("bushes", "bush", count=16, where=lambda x, y, z: (abs(z + 13) < 2) * (abs(x) < 24)),
        Layer("reeds", "reeds", density=2, depth=0.3, max_height=0.1, where=lambda x, y, z: z < 0),
        *(Layer(kind, ingredient("flower", kind=kind), **drift) for kind in ("daisy", "poppy")),
        Layer("lupins", ingredient("flower", kind="lupin"), **drift).replace(density=0.25),
        grass.replace(**stored),
    ]
    scene = ag.styled(ground, style).replace(
        scatters=geometry.plant(rng, ground, layers, season=season, size=size, style=style),
        loose_textures=(),
        push=ag.Push(recovery=3),
        shot=ag.Shot((1, 4.2, 25), (0, 2.2, 0), 38),
        light=ag.Light(sun_azimuth=-62, sun_elevation=36),
    )
    grasses = tuple(each.name for each in scene.scatters if each.name.startswith("grass"))
    return geometry.blocked_out(scene, without=grasses) if blockout else scene
