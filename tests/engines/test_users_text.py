"""A user's names stay text in every engine's files, and pick no path outside the bundle."""

import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry
from tests.bundle.supplied.models import model, ribbon, saved

pytestmark = pytest.mark.slow

# Each ends a string, a comment or an element in some language, and is followed by the marker.
ENDINGS = ['"', "'", "\\", '\\"', "\n", "\r", "*/", "`${", "</script>", "/../../"]
TEXT = "".join(f"{each}MARK" for each in ENDINGS)
# What a file's name can hold on this system.
FILE = "a'MARK`${MARK&MARK#é" + ('"MARK\nMARK<b>MARK\\MARK' if sys.platform != "win32" else "")
OPTIONS = {"engines": "godot,three,unity", "preview": False, "out": "game/out"}
STRING = r'"(?:[^"\\\n\r]|\\.)*"'


def assert_only_text(bundle):
    """The marker is only in quoted strings, and in names that have lost their punctuation."""
    assert ag.check(bundle.folder).faults == []
    assert [*Path("game").iterdir()] == [bundle.folder.parent]
    assert [*bundle.folder.parent.glob("[!.]*")] == [bundle.folder]
    seen = 0
    for file in filter(Path.is_file, bundle.folder.rglob("*")):
        assert re.fullmatch(r"[\w ./~-]+", file.relative_to("game").as_posix())
        if b"\0" in (data := file.read_bytes()) or b"MARK" not in data:
            continue
        seen, text = seen + 1, data.decode()
        if file.suffix == ".json":
            json.loads(text)
        elif file.suffix == ".html":
            assert not re.search(r"[^\w .-]MARK", text), file
        else:
            assert "MARK" not in re.sub(rf"{STRING}|/\*\* [^\n]*?\*/", "", text), file
    assert seen


def level():
    ground = geometry.heightfield(np.zeros((2, 2)), 6, 6)
    return saved(model(**{TEXT: ground}), f"{FILE}.glb")


def test_a_models_file_nodes_and_materials_under_wind():
    plant = saved(model(**{TEXT: ribbon((0, 0), (0, 1))}), f"{FILE}.glb")
    assert_only_text(ag.windmap(plant, **OPTIONS))


def test_an_effects_help_and_choices_on_such_a_model():
    Path("effects/soot").mkdir(parents=True)
    Path("effects/soot/effect.py").write_text(
        "from typing import Annotated, Literal\nimport assetgen as ag\n"
        f"class Soot(ag.Effect, frozen=True):\n    {TEXT!r}\n"
        f"    amount: Annotated[float, ag.param({TEXT!r}, 0, 1, {TEXT!r})] = 0.5\n"
        f"    kind: Literal['dry', {TEXT!r}] = {TEXT!r}\n"
    )
    code = "void soot_surface(Fragment f, inout Surface s) { s.albedo *= u_soot_amount; }\n"
    Path("effects/soot/soot.glsl").write_text(code)
    assert_only_text(ag.apply("soot", level(), on=TEXT, **OPTIONS))
    Path("effects/soot/soot.glsl").rename(f"effects/soot/{FILE}.glsl")
    with pytest.raises(ag.AssetgenError, match=r"MARK.* cannot name a GLSL file"):
        ag.apply("soot", level(), **OPTIONS)


def test_a_level_its_rules_and_a_model_among_its_plants():
    saved(model(**{TEXT: ribbon((0, 0), (0, 1))}), f"plants/{FILE}.glb")
    layers = {"own": f"plants/{FILE}.glb", "blades": "grass_strand"}
    Path(f"{FILE}.toml").write_text(
        f"on = [{json.dumps(TEXT)}]\n"
        + "".join(
            f'[[layer]]\nname = "{name}"\nplants = {json.dumps(plants)}\ndensity = 1\n'
            f"stored = {json.dumps(name == 'own')}\n"
            for name, plants in layers.items()
        )
    )
    assert_only_text(ag.dress(level(), f"{FILE}.toml", **OPTIONS))


def test_a_species():
    Path("species").mkdir()
    Path(f"species/{FILE}.toml").write_text("[plant]\nheight = 1")
    settings = {"species": FILE, "style": "lowpoly"}
    assert_only_text(ag.build("tree", settings=settings, **OPTIONS))
    assert ag.load_species(ag.new("copy", species=FILE)).plant.height == 1


def test_a_recipes_parts():
    @ag.recipe
    def pair(rng):
        box = geometry.box(1, 1, 1)
        return ag.Asset(ag.Part(box, name=TEXT), ag.Part(box, name=f"../{TEXT}"), collider=box)

    assert_only_text(ag.build(pair, **OPTIONS))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_name_that_becomes_a_files_is_refused(ending):
    with pytest.raises(ag.AssetgenError, match="cannot name a layer"):
        geometry.Layer(f"a{ending}b", "fern", count=1)
    with pytest.raises(ag.AssetgenError, match="cannot name a material"):
        ag.Material(name=f"a{ending}b")
