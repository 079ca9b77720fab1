"""Each stated limit holds at its edge, and is refused just past it.

Where the edge itself would take minutes or gigabytes, a strip or a lowered limit stands in for it.
"""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import assetgen as ag
from assetgen import AssetgenError, geometry
from assetgen.commands import animate
from assetgen.commands.render import TIME
from assetgen.core import limits
from assetgen.formats.gltf.glb import GlbWriter
from assetgen.formats.webp import decode_webp, encode_webp
from assetgen.library.plan.file import read_library
from tests.bundle.supplied.models import model, saved
from tests.caps import capped
from tests.formats.test_heights import exr

BLADE = "grass_strand(segments=1)"
LAWN = geometry.heightfield(np.zeros((2, 2)), 6, 6)


def strip(name, width):
    if name.endswith(".exr"):
        exr(name, {"Y": np.zeros((2, width), "f2")})
    else:
        Image.new("L", (width, 2)).save(name)
    return name


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tga", "a.tif", "a.exr"])
def test_an_images_side(name):
    assert ag.load_heights(strip(name, 16_384)).heights.shape == (2, 16_384)
    with pytest.raises(AssetgenError, match="1 to 16,384 pixels, not 16,385"):
        ag.load_heights(strip(name, 16_385))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tga", "a.tif", "a.webp"])
def test_pillows_lower_limit_on_pixels_is_not_ours(monkeypatch, name):
    webp, path = encode_webp(np.zeros((2, 64, 3), np.uint8)), strip(name, 64)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    assert ag.load_heights(path).heights.shape == (2, 64)
    assert decode_webp(webp, "a.webp", 3).shape == (2, 64, 3)
    with pytest.raises(Image.DecompressionBombError):
        Image.open(io.BytesIO(webp))


def test_a_raw_height_file_past_the_side_is_refused_unread():
    with Path("a.r32").open("wb") as file:
        file.truncate(4 * 16_385**2)
    with pytest.raises(AssetgenError, match="not 16,385"), capped():
        ag.load_heights("a.r32")


def test_vertices_and_instances(monkeypatch):
    settings = {"plants": BLADE, "count": 50}
    blade = sum(each.vertices for each in ag.build("grass_strand", preview=False).manifest.models)
    for limit, edge, build in (
        ("MAX_VERTICES", blade, lambda: ag.build("grass_strand", preview=False)),
        ("MAX_INSTANCES", 50, lambda: ag.build("grass_field", settings=settings, preview=False)),
    ):
        monkeypatch.setattr(limits, limit, edge)
        assert ag.check(build().folder).ok
        monkeypatch.setattr(limits, limit, edge - 1)
        with pytest.raises(AssetgenError, match=f"up to {edge - 1} "):
            build()
        monkeypatch.setattr(limits, limit, 20_000_000)


def test_instances_count_over_all_layers(monkeypatch):
    layers = [geometry.Layer(name, BLADE, count=25) for name in "ab"]
    level, rules = saved(model(Lawn=LAWN)), ag.Rules(layers)
    monkeypatch.setattr(limits, "MAX_INSTANCES", 50)
    assert ag.check(ag.dress(level, rules, preview=False).folder).ok
    monkeypatch.setattr(limits, "MAX_INSTANCES", 49)
    with pytest.raises(AssetgenError, match="up to 49 instances"):
        ag.dress(level, rules, preview=False)


def test_a_glbs_size():
    def head(length):
        writer = GlbWriter()
        writer.append(lambda: [], length)
        return next(iter(writer.encode()()))

    room = 2**32 - 4 - (int.from_bytes(head(2**31)[8:12], "little") - 2**31)
    assert int.from_bytes(head(room)[8:12], "little") == 2**32 - 4
    with pytest.raises(AssetgenError, match="4 GiB"):
        head(room + 1)


def test_a_librarys_assets():
    def library(*counts):
        entries = ({"recipe": "grass_strand", "name": f"n{each}", "count": each} for each in counts)
        return read_library({"assets": [*entries]})

    with capped():
        assert sum(group.count for group in library(999_999, 1).groups) == 1_000_000
        with pytest.raises(AssetgenError, match="1,000,001 assets"):
            library(999_999, 2)


def test_the_clock():
    assert TIME.parse("3600") == 3600
    with pytest.raises(AssetgenError, match="0 to 3600"):
        TIME.parse("3600.001")


@pytest.mark.slow
def test_the_vertices_of_an_animation(gl, monkeypatch):
    edge = ag.build("grass_strand", preview=False).manifest.model.vertices
    options = {"settings": {"animate": True}, "preview": False}
    monkeypatch.setattr(animate, "MOST_VERTICES", edge)
    assert ag.build("grass_strand", **options).manifest.model.animated
    monkeypatch.setattr(animate, "MOST_VERTICES", edge - 1)
    with pytest.raises(AssetgenError, match=f"up to {edge - 1} vertices"):
        ag.build("grass_strand", **options)


@pytest.mark.slow
@pytest.mark.parametrize("amount", [{"count": 1_000_001}, {"density": 10_001, "width": 10}])
def test_the_plants_that_are_merged(amount):
    with pytest.raises(AssetgenError, match="up to 1,000,000"), capped():
        ag.make("grass_field", settings={"plants": BLADE, "merge": True} | amount)


@pytest.mark.slow
def test_a_layers_plants_and_variants():
    def plant(kinds):
        layer = geometry.Layer("a", [ag.make("grass_strand")] * kinds, count=300)
        return geometry.plant(ag.Random(1), ag.Asset(ag.Part(LAWN)), [layer])

    assert len(plant(256)) == 256
    with pytest.raises(AssetgenError, match="1 to 256 plants"):
        plant(257)


@pytest.mark.parametrize("level", ["plant.glb", "terrain"])
def test_a_name_with_no_room_for_its_levels_is_refused_before_planting(level):
    saved(model(Lawn=LAWN))
    with pytest.raises(AssetgenError, match="_level' cannot name a bundle"):
        ag.dress(level, "meadow", name="n" * 195, walk=True, preview=False)
    assert not Path("outputs").exists()


@pytest.mark.slow
def test_the_longest_names():
    """The names of files are made by adding to them."""
    longest = "é" * 50 + "n" * 100
    options = {"name": longest, "engines": "godot,three,unity", "preview": False}
    level = saved(model(**{longest: LAWN}))
    rules = ag.Rules([geometry.Layer(longest, BLADE, count=9)])
    for bundle in (
        ag.build("grass_strand", out="a", **options),
        ag.apply("moss", level, out="b", **options),
        ag.dress(level, rules, out="c", **options),
    ):
        assert ag.check(bundle.folder).faults == []
    with pytest.raises(AssetgenError, match="cannot name a bundle"):
        ag.build("grass_strand", name=f"{longest}n")
