"""The contact sheet of the low-poly style: the pond, over rows of models that are one size."""

from pathlib import Path

import numpy as np
from PIL import Image

import assetgen as ag
from assetgen import geometry

_WIDTH, _SCENE_HEIGHT, _TURN = 1400, 380, 22
_TREES = (
    "oak birch pine spruce palm willow poplar cypress acacia baobab",
    "cherry,season=spring maple,season=autumn apple aspen,season=autumn beech olive larch bamboo "
    "saguaro spruce,season=winter",
)
_OTHERS = (
    "bush fern flower flower(kind=poppy) flower(kind=lupin) reeds wheat grass_card clover vine",
    "mushroom mushroom(kind=porcini) water_lily(floating.wave_amplitude=0) log(length=3) "
    "log(kind=stump) tree(health=0) rock rock(kind=slab,cover=snow) cliff terrain",
)


def low_poly_sheet(scratch: Path) -> Image.Image:
    pond = ag.make("pond", settings={"style": "lowpoly"})
    pond = pond.replace(shot=ag.Shot((1, 3.6, 25), (0, 3.8, 0), 31))
    strips = [(pond, _SCENE_HEIGHT)]
    strips += [_row([f"tree(species={name})" for name in row.split()], 190, 0.08) for row in _TREES]
    strips += [_row(row.split(), 150, 0.3) for row in _OTHERS]
    sheet, top = Image.new("RGB", (_WIDTH, sum(height for _, height in strips))), 0
    for scene, height in strips:
        file = ag.render(scene, scratch / "strip.png", size=(2 * _WIDTH, 2 * height))
        with Image.open(file) as strip:
            sheet.paste(strip.reduce(2), (0, top))
        top += height
    return sheet


def _row(entries: list[str], height: int, slope: float) -> tuple[ag.Asset, int]:
    """The models a metre apart, seen from `slope` above level."""
    tall, parts = len(entries) * height / _WIDTH, []
    for number, entry in enumerate(entries):
        model = ag.ingredient(entry).make(ag.Random(), {"style": "lowpoly"})
        meshes = [
            geometry.transform(part.mesh, geometry.poses(turn=-_TURN)) for part in model.parts
        ]
        mesh = geometry.merge(*meshes)
        low, high = mesh.positions.min(axis=0), mesh.positions.max(axis=0)
        scale = min(0.86 / (high - low)[::2].max(), (0.86 - 0.4 * slope) * tall / (high - low)[1])
        at = (number + 0.5 - len(entries) / 2, 0, 0) - scale * (low + high) * (0.5, 0, 0.5)
        # What hangs or is dug in below its origin is lifted clear of the ground.
        at[1] = -scale * low[1] * (low[1] < -0.12 * (high - low)[1])
        for part, turned in zip(model.parts, meshes, strict=True):
            placed = geometry.transform(turned, geometry.poses(at=at, scale=scale))
            parts.append(ag.Part(placed, part.material.replace(wind=None), f"model_{number}"))
    lawn = ag.Material(ag.Plain(tint="#d9d2bc", roughness=1))
    ground = ag.Part(geometry.heightfield(np.full((2, 2), 0.001), 300, 300), lawn, "ground")
    away, middle = 16, (0.44 - 0.36 * slope) * tall
    lens = np.degrees(2 * np.arctan(tall / 2 / (away * np.hypot(1, slope))))
    shot = ag.Shot((0, middle + slope * away, away), (0, middle, 0), lens, (-38, 50))
    return ag.Asset(ground, *parts, shot=shot), height
