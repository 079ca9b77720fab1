from typing import Annotated, Any

import numpy as np

import assetgen as ag
from assetgen import Array, Colour, geometry, ingredient, param, smoothstep, textures

_GLOW = {"sun_colour": "#ffb066", "sun_strength": 1.5, "ambient": 1, "fog": 5, "mist": 0.035}


@ag.recipe
def river(
    rng: ag.Random,
    points: Annotated[str, param("auto for the valley, a spring's X,Z, or X,Z points")] = "auto",
    breadth: Annotated[float, param("From bank to bank", 2, 10, "m")] = 5.0,
    speed: Annotated[float, param("Where it is level", 0.3, 3, "m/s")] = 0.6,
    fall: Annotated[float, param("Height of the ledges that it falls over", 0, 5, "m")] = 1.5,
    rocks: Annotated[int, param("Boulders in the stream", 0, 300)] = 90,
    trees: Annotated[float, param("How thick the wood is", 0, 3)] = 1.0,
    undergrowth: Annotated[float, param("Likewise its grass, ferns and flowers", 0, 20)] = 1.0,
    season: Annotated[textures.Season, param("Passed on to every plant")] = "summer",
    water_colour: Annotated[Colour, param("Colour of deep water", palette="water")] = "#07485e",
    size: Annotated[int, param("Side of the larger textures", 256, 2048, "px")] = 512,
) -> ag.Asset:
    """A stream through a wood at dusk, over falls and round boulders, into a lake."""
    make = ag.maker(rng, season=season, size=size)
    bends, knolls = (geometry.swell(rng.child(across), across) for across in (26, 11))

    def middle(z: Array) -> Array:
        return 5 * bends(0 * z, z)

    def valley(x: Array, z: Array) -> Array:
        aside = np.abs(x - middle(z))
        # Away from the stream the ledges soften into slopes.
        ledges = sum(smoothstep(1, -1, (z - at) / (0.6 + 0.5 * aside)) for at in (-2, -12, -25))
        floor = 0.3 + 0.8 * smoothstep(40, -60, z) + fall * ledges
        sides = 9 * smoothstep(-6, 60, aside) + smoothstep(2, 12, aside) * knolls(x, z) / 2
        lake = smoothstep(1.3, 0.4, np.hypot(x / 20, (z - 31) / 9) + 0.1 * knolls(z, x))
        return (floor + sides) * (1 - lake) - 1.6 * lake

    z, x = np.mgrid[-48:48:193j, -48:48:193j]
    land = geometry.Terrain(rng, valley(x, z), 96, size=size, segments=192)
    along = np.linspace(-45, 31, 20)
    course = geometry.River.parse(points) or np.c_[middle(along), along]
    stream = land.add_river(course, breadth, speed, fall or None)
    if rocks:
        land.add_boulders(make("rock", tallness=1.5, wear=2, weathering=0.6, tint="#e8e0d0"), rocks)
    land.add_spray()
    scene = land.model(
        season=season,
        rock=textures.ground_layer(rng, "rock", size, "#78746c"),
        sand="mud",
        beach=0.12,
        rock_slope=48,
        horizon=40,
        water=make("water", calm=True, colour=water_colour, size=256).parts[0].material,
    )
    shot = stream.shot()
    eye, ahead = np.array(shot.eye[::2]), np.subtract(shot.target, shot.eye)[::2]
    sun = np.arctan2(*ahead) - 0.2

    def away(x: Array, y: Array, z: Array) -> Array:
        return np.hypot(x - eye[0], z - eye[1])

    def wood(x: Array, y: Array, z: Array) -> Array:
        """Clear of the camera, and of a ride down which the sun reaches it."""
        ride = np.abs((x - eye[0]) * np.cos(sun) - (z - eye[1]) * np.sin(sun) - 1)
        distance = away(x, y, z)
        clear = (distance < 10) | ((ride < 5.5) & (distance < 85))
        return ~clear * (1 - 0.6 * smoothstep(25, 50, distance))

    def in_sight(*place: Array) -> Array:
        return smoothstep(36, 12, away(*place))

    def far(x: Array, y: Array, z: Array) -> Array:
        return wood(x, y, z) * smoothstep(260, 30, np.hypot(x, z + 40))

    def tree(name: str, plant: Any, density: float, **rules: Any) -> geometry.Layer:
        rules |= {"where": wood, "clear_of": ["water"], "tilt": 4, "margin": 0.5}
        return geometry.Layer(name=name, plants=plant, density=density * trees + 1e-6, **rules)

    def herb(name: str, plant: Any, density: float, reach: float, **rules: Any) -> geometry.Layer:
        rules |= {"where": in_sight, "near": ["water"], "distance": (0, reach), "slope": (0, 60)}
        return geometry.Layer(
            name=name, plants=plant, density=density * undergrowth + 1e-6, **rules
        )

    beech = ingredient("tree", species="beech", height=13, spread=0.8, girth=0.8, triangles=4500)
    birch = ingredient("tree", species="birch", height=11, triangles=3500)
    spruce = ingredient("tree", species="spruce", height=14, triangles=2500)
    fern, reeds = ingredient("fern", size=256, triangles=200), ingredient("reeds", triangles=240)
    lupin = ingredient("flower", kind="lupin", size=256, triangles=200)
    grass = ingredient("grass_strand", height=0.34, width=0.026, segments=3)
    beyond: dict[str, Any] = {"on": ["horizon"], "mask": "none", "where": far}
    layers = [
        tree("beeches", beech, 0.016, clearance=3.5, footprint=2),
        tree("birches", birch, 0.02, clearance=1, footprint=1),
        tree("spruces", spruce, 0.04, clearance=3, footprint=1.4),
        tree("bushes", ingredient("bush", triangles=1200), 0.03, clearance=1.2),
        geometry.Layer("far_spruces", spruce, count=1 + round(400 * trees), **beyond),
        herb("ferns", fern, 1.3, 14, patches=4, scale=1.2),
        herb("reeds", reeds, 2, 0.4, depth=0.25, patches=4, scale=0.8),
        herb("lupins", lupin, 0.8, 4, patches=3, scale=0.8, seasons=("spring", "summer")),
        herb("grass", grass, 85, 6, tilt=25),
    ]
    plants = geometry.plant(rng, scene, layers, season=season, size=size)
    return scene.replace(
        scatters=[*scene.scatters, *plants],
        shot=shot,
        light=ag.Light.preset(
            "dusk", sun_azimuth=np.degrees(sun), sun_elevation=16, fog_level=1, **_GLOW
        ),
    )
