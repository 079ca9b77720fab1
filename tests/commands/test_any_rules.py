"""Whatever a rules file's declarations allow gives a sound bundle or a clear refusal.

For a long run, set the environment variable DRAWS.
"""

import json
import random
from pathlib import Path

import numpy as np
import pytest
import trimesh
from msgspec import inspect
from PIL import Image

import assetgen as ag
from assetgen.nature.planting.layer import _NEEDS, _ONLY_STORED, LAYER_KEYS
from assetgen.nature.planting.rules import RULES_KEYS
from tests.caps import capped
from tests.recipes.drawing import DRAWS, any_value, require_clear

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error")]

BLADE = "grass_strand(segments=1)"
SURFACES = [["Lawn"], ["Barn"], ["*"], ["Lawn", "Pond"]]
LANDMARKS = [["water"], ["Barn"], ["first"], ["first", "water"], ["any"]]
CHOICES = {
    "name": ["any"],
    "plants": [BLADE, BLADE, f"{BLADE}:1e308, {BLADE}:1e308", f"{BLADE}:1e-320, {BLADE}"],
    "on": SURFACES,
    "avoid": SURFACES,
    "near": LANDMARKS,
    "clear_of": LANDMARKS,
    "mask": ["mask.png", "none"],
    "within": ["first", "any"],
    "outside": ["first", "any"],
}
# Only the top of what drives the cost is cut off.
CAPS = {"density": 30, "count": 2000, "variants": 2}
FIRST = {"name": "first", "plants": BLADE, "count": 5, "patches": 3}


def write_level():
    """A sloping lawn with a barn and a pond on it."""
    scene = trimesh.Scene()
    for name, bounds in {
        "Lawn": [(-3, -1, -3), (3, 0, 3)],
        "Barn": [(1, 0, 1), (2, 3, 2)],
        "Pond": [(-3, 0, -3), (-1, 0.001, -1)],
    }.items():
        box = trimesh.creation.box(bounds=bounds)
        box.vertices[:, 1] += 0.1 * box.vertices[:, 0] * (name == "Lawn")
        box.visual.vertex_colors = (200, 130, 30, 255)
        scene.add_geometry(box, node_name=name, geom_name=name)
    scene.export("farm.glb")
    Image.fromarray(np.uint8([[0, 255], [90, 255]])).save("mask.png")


def any_layer(rng, key):
    """It sets `key` and a few others, and what they need in order to act."""

    def drawn(name):
        if name in CHOICES:
            return rng.choice(CHOICES[name])
        kind = LAYER_KEYS[name].kind
        value = any_value(rng, kind, CAPS.get(name, np.inf))
        return sorted(value) if isinstance(kind, inspect.TupleType) else value

    keys = {key, *rng.sample(list(LAYER_KEYS), rng.choice([0, 2, 6]))}
    keys |= {_NEEDS[each] for each in keys & _NEEDS.keys()}
    layer = {"name": "any", "plants": BLADE} | {each: drawn(each) for each in sorted(keys)}
    if "strays" in layer:
        layer.setdefault("within", "first")
    if "count" not in layer:
        layer.setdefault("density", 4)
    if not keys & {*_ONLY_STORED}:
        layer.setdefault("stored", rng.random() < 0.75)
    return layer


def as_toml(table):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())


def plants(key, seed):
    """True for a sound bundle in which the layer grows. A refusal must name a key."""
    rng = random.Random(f"{key}{seed}")
    flood = {"water_level": any_value(rng, RULES_KEYS["water_level"].kind)}
    tables = [flood if rng.random() < 0.2 else {}, FIRST, any_layer(rng, key)]
    print(f"{seed=}, {tables[::2]}")
    Path("any.toml").write_text("[[layer]]\n".join(map(as_toml, tables)))
    try:
        with capped():
            bundle = ag.dress("farm.glb", "any.toml", preview=False)
    except ag.AssetgenError as error:
        require_clear(error, [*LAYER_KEYS, "grow"])
        return False
    assert ag.check(bundle.folder).faults == []
    return any(each.name.startswith("any") for each in bundle.manifest.scatters)


@pytest.mark.parametrize("seed", range(DRAWS // 10))
def test_any_layer(seed):
    write_level()
    assert sum(plants(key, seed) for key in LAYER_KEYS) > len(LAYER_KEYS) / 4
