from typing import Annotated, Any

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, smoothstep, textures

_TRAIL = (-330, 330), (-130, 190), (-10, 168), (100, 140), (150, 40), (95, -60), (75, -330)
_BORROWED = {"marsh": ("shore_reeds", "lilies"), "meadow": ("daisies", "poppies")}


@ag.recipe
def valley(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Of the ground and of every plant")] = "summer",
    height: Annotated[float, param("Of the hills", 40, 220, "m")] = 135,
    woods: Annotated[float, param("Share under trees; 0 plants nothing at all", 0, 1)] = 0.5,
    size: Annotated[int, param("Side of the ground's maps", 256, 4096, "px")] = 2048,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A square kilometre of hills, woods and meadows, whose river falls into a lake."""
    make = ag.maker(rng, season=season, style=style)
    bends, bays, hills = (geometry.swell(rng.child(across), across) for across in (170, 45, 260))
    z, x = np.mgrid[-500:500:513j, -500:500:513j]
    middle = 45 * bends(0 * z, z) * smoothstep(30, -120, z)
    shore = 70 * np.hypot(x / 95, (z - 78) / 62) - 70 + 9 * hills(3 * x, 3 * z) + 4 * bays(x, z)
    aside = np.minimum(shore, np.hypot(x - middle, (z - 60).clip(0)) + 0.12 * (60 - z).clip(0))
    ground = height * smoothstep(-10, 440, aside) * (0.72 + 0.28 * hills(x, z))
    ground = geometry.erode(rng, ground + (0.1 * shore).clip(-6, 4), 1000, 0.5, sea_level=0)
    # One hard bed of rock makes the waterfall, and two more the cliffs on the hills.
    lip = 28 + 0.002 * x**2 + (5 * bays(z, x) + 3 * bays(3 * x, 3 * z)) * smoothstep(8, 30, abs(x))
    ground += 19 * smoothstep(1, -1, (z - lip) / (4 + (abs(x) / 19).clip(0, 16) ** 2))
    for bed in (0.6 * height + 15, 0.33 * height + 15):
        ground += 12 * smoothstep(0.1, 0.6, hills(z, x)) * smoothstep(-1.5, 1.5, ground - bed)

    quads = 256 if style == "lowpoly" or size < 512 else 512
    land = geometry.Terrain(rng, ground, 1000, size=size, segments=quads, tiles=8)
    # A low-poly face has one colour, so a path must be wider than a face.
    land.add_path(geometry.Footpath(_TRAIL, 6.5 if style == "lowpoly" else 2.4))
    land.add_river(np.c_[middle[12:290:7, 0], z[12:290:7, 0]], breadth=12, fall=9)
    land.add_boulders(make("rock", tallness=1.5, wear=2, size=512), 160)
    land.add_spray()
    water = make("water", calm=True, colour="#07485e", size=256).parts[0].material
    scene = land.model(season=season, beach=0.1, rock_slope=42, water=water, horizon=3.5 * height)
    beach = 83 + int(np.argmax(land.height(-32, np.arange(80, 300)) > 1))
    eye = -32, float(land.height(-32, beach)) + 1.8, beach

    def off_the_beach(x: Array, y: Array, z: Array) -> Array:
        return np.hypot(x - eye[0], z - eye[2]) > 30

    def off_the_fall(x: Array, y: Array, z: Array) -> Array:
        return np.hypot(x, z - 28) > 10

    steep: dict[str, Any] = {"slope": (46, 72), "mask": "none", "depth": 4, "where": off_the_fall}
    crag = ag.ingredient("rock", tallness=3, tint="#f8ecdc", size=512)
    layers = [geometry.Layer("crags", crag, 2, 0.04, scale=5, sink=0.3, **steep)]
    for layer in ag.load_rules("forest").layers:
        stand = {"patches": 200, "patch_cover": max(woods, 0.01)} if layer.name == "trees" else {}
        layers.append(layer.replace(where=off_the_beach if layer.footprint else None, **stand))
    for rules, names in _BORROWED.items():
        borrowed = (each for each in ag.load_rules(rules).layers if each.name in names)
        layers += [each.replace(outside="" if rules == "marsh" else "trees") for each in borrowed]
    sedge = ag.ingredient("reeds", height=0.8, spread=0.2, bend=45, cattails=0, triangles=120)
    bank: dict[str, Any] = {"near": "water", "distance": (0, 2.2), "patches": 5, "patch_cover": 0.6}
    layers.append(geometry.Layer("sedge", sedge, density=1.2, where=lambda x, y, z: y > 1, **bank))
    spruce = ag.ingredient("tree", species="spruce", height=20, triangles=3000)
    far: dict[str, Any] = {"on": ["horizon"], "mask": "none", "patches": 420, "patch_cover": 0.55}
    layers.append(geometry.Layer("far_woods", spruce, density=0.003, **far))
    plants = geometry.plant(rng, scene, layers, season=season, style=style) if woods else []
    return ag.styled(scene, style).replace(
        scatters=[*scene.scatters, *plants],
        loose_textures=() if woods else scene.loose_textures,
        shot=ag.Shot(eye, (0, 13, 28), 42),
        light=ag.Light(sun_azimuth=-55, sun_elevation=42, ambient=1.45, fog_level=0),
    )
