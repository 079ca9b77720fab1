"""Assets that no stock recipe makes."""

from dataclasses import replace
from functools import cache

import numpy as np

from assetgen import Asset, Material, Part, Plain, geometry, make


@cache
def pond():
    """A basin with water and a rock in it."""
    z, x = np.indices((33, 33)) / 4 - 4
    heights = np.minimum(0.16 * (x * x + z * z) - 1.2, 0.3)
    basin = Part(geometry.heightfield(heights, 8, 8), Material(Plain(tint="#c2ad7c")), "basin")
    sheet = geometry.heightfield(np.zeros((49, 49)), 7, 7)
    water = Part(sheet, make("water", settings={"size": 128}).parts[0].material, "water")
    rock = replace(make("rock", settings={"size": 256}).parts[0], name="rock", at=(1.4, -0.3, 0.6))
    rock.material.normal_map.name = "stone_normal"
    return Asset(basin, water, rock)


def whirlpool(turning=1):
    """The pond, with its water running round the middle."""
    basin, water, _ = pond().parts
    flow = water.mesh.positions[:, ::-2] * (turning, -turning)
    return Asset(basin, replace(water, mesh=water.mesh.with_attributes(flow=flow)))


@cache
def pond_with_plants():
    settings = {"plants": "grass_strand:30,grass_card:1", "count": 1500, "width": 3}
    scatters = make("grass_field", settings=settings).scatters
    for scatter in scatters:
        scatter.instances.records["position"] += (-2.2, 0.2, -2.2)
    moved = [replace(each, instances=replace(each.instances)) for each in scatters]
    return Asset(*pond().parts, *moved)
