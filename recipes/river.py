from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Array, Colour, geometry, param


@ag.recipe
def river(
    rng: ag.Random,
    points: Annotated[str, param("auto, the X,Z of its spring, or X,Z points to follow")] = "auto",
    breadth: Annotated[float, param("From bank to bank", 0.5, 100, "m")] = 2.6,
    speed: Annotated[float, param("Where it is level", 0.3, 3, "m/s")] = 0.8,
    rocks: Annotated[int, param("Boulders in the stream", 0, 200)] = 14,
    width: Annotated[float, param("Side of the ground", 10, 2000, "m")] = 44.0,
    height: Annotated[float, param("Rise of the hills", 0.5, 500, "m")] = 7.0,
    basin: Annotated[float, param("Width of the lake over the ground's; 0 for none", 0, 0.9)] = 0.3,
    segments: Annotated[int, param("Quads along each side", 16, 2048)] = 176,
    size: Annotated[int, param("Side of the maps", 16, 4097, "px")] = 512,
    grass_colour: Annotated[Colour, param("Colour of gentle slopes", palette="turf")] = "#688f40",
    rock_colour: Annotated[Colour, param("Colour of steep slopes", palette="cliff")] = "#857d72",
    water_colour: Annotated[Colour, param("Colour of deep water", palette="water")] = "#0b5878",
) -> ag.Asset:
    """A stream that runs down a valley, over falls and round boulders, into a lake."""
    make = ag.maker(rng)
    valley = make(
        "terrain",
        river=points.strip() or "auto",
        river_width=breadth,
        river_speed=speed,
        width=width,
        height=height,
        basin=basin,
        segments=segments,
        size=size,
        grass_colour=grass_colour,
        rock_colour=rock_colour,
        water_colour=water_colour,
    )
    *land, water = valley.parts
    surface, flow = water.mesh.positions, water.mesh.attributes["flow"]
    pace = np.hypot(*flow.T)
    inside = np.abs(surface[:, ::2]).max(axis=1) < width / 2 - breadth / 2
    level = water.mesh.normals[:, 1] > 0.97
    running = np.flatnonzero((pace > 0.65 * speed) & inside & level)
    if not len(running):
        return valley
    shot = _looking_upstream(surface[running], breadth)

    if rocks:
        chance = rng.stream("rocks")
        at = surface[chance.choice(running, min(rocks, len(running)), replace=False)]
        radii = breadth * chance.uniform(0.08, 0.19, len(at))
        (stone,) = make("rock", size=256).parts
        low, high = stone.mesh.positions.min(axis=0), stone.mesh.positions.max(axis=0)
        scales = 2.3 * radii / (high - low)[::2].mean()
        sunk = at - np.outer(scales, (0, low[1] + 0.55 * (high - low)[1], 0))
        poses = geometry.poses(at=sunk, turn=chance.uniform(0, 360, len(at)), scale=scales)
        land.append(ag.Part(geometry.transform(stone.mesh, poses), stone.material, "rocks"))
        water = water.replace(mesh=geometry.flow_round(water.mesh, at[:, ::2], radii))
    return valley.replace(parts=[*land, water], shot=shot, collider=geometry.collider_of(*land))


def _looking_upstream(surface: Array, breadth: float) -> ag.Shot:
    """From over the water, towards the place where the river is halfway up."""
    rise = surface[:, 1] - surface[:, 1].min()
    target = surface[np.argmin(np.abs(rise - rise.max() / 2))]
    away = np.linalg.norm(surface - target, axis=1)
    below = (surface[:, 1] <= target[1]) & (away < 3.5 * breadth)
    eye = surface[np.argmax(away * below)] + (0, 0.8 * breadth, 0)
    x, _, z = eye - target
    return ag.Shot(tuple(eye), tuple(target), 48, sun=(np.degrees(np.arctan2(x, z)) + 35, 48))
