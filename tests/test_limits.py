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
from assetgen.formats.gltf.morphs import shapes_and_weights
from assetgen.formats.webp import decode_webp, encode_webp
from assetgen.geometry import Layer
from assetgen.library.plan.file import read_library
from tests.bundle.supplied.models import model, saved
from tests.caps import capped
from tests.formats.test_heights import exr
from tests.nature.meadows import ground, grown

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
    layers = [Layer(name, BLADE, count=25) for name in "ab"]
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


def test_the_seed():
    bundle = ag.build("grass_strand", seed=2**53 - 1, preview=False)
    assert bundle.manifest.origin.seed == 2**53 - 1
    with pytest.raises(AssetgenError, match="seed cannot be"):
        ag.build("grass_strand", seed=2**53)


@pytest.mark.parametrize(
    ("file", "edge", "past", "message"),
    [
        ("a.png", "16384x1", "16385x1", "1 to 16,384 pixels"),
        ("a.webp", "3840x2160", "3840x2161", "up to 3840x2160"),
        ("a.webp", "16383x1", "16384x1", "up to 3840x2160"),
    ],
)
def test_a_pictures_size(file, edge, past, message):
    assert ag.render("grass_strand", file, size=edge, dry_run=True) == Path(file)
    with pytest.raises(AssetgenError, match=message):
        ag.render("a recipe that is never looked for", file, size=past)


@pytest.mark.parametrize(("waves", "is_exact"), [(23, True), (24, False)])
def test_an_animations_morph_targets(waves, is_exact):
    """One target is the mean. Motion that needs more than 24 loses its weakest wave."""
    turns = np.linspace(0, 2 * np.pi, 96, endpoint=False)[:, None]
    offsets = np.zeros((96, waves, 3), np.float32)
    offsets[..., 0] = np.sin(turns * np.arange(1, waves + 1)) * np.linspace(1, 0.5, waves)
    shapes, weights = shapes_and_weights(offsets)
    errors = abs(np.tensordot(weights, shapes, 1) - offsets).max(axis=(0, 2))
    assert len(shapes) == 24
    assert errors[:23].max() < 1e-3
    assert (errors[-1] < 1e-3) == is_exact


@pytest.mark.parametrize(("width", "cells"), [(16, 128), (128, 1024), (129, 516)])
def test_the_maps_of_grass_that_is_not_stored(width, cells):
    """Up to 1,024 cells across the ground, none finer than 1/8 m, and a few to spare round it."""
    blades = grown(ground(width), density=1)[0].all_parts[0].material
    assert all(0 <= side - cells <= 4 for side in blades.maps["land"].pixels.shape[:2])


def test_the_tufts_that_stand_for_such_grass():
    assert len(grown(ground(16), density=1000)[-1].instances) == 16_000


@pytest.mark.parametrize(
    ("edge", "past", "message"), [(10, 10.01, "up to 10 m across"), (1.875, 1.87, "too narrow")]
)
def test_a_rivers_width(edge, past, message):
    """From three quads of the ground to a quarter of it."""
    slope, course = np.linspace(3, 1, 65)[:, None].repeat(65, axis=1), [(0, -18), (0, 18)]
    river = geometry.River(ag.Random(), slope, 40, course, breadth=edge)
    assert (river.carved(slope, 40) < slope).any()
    with pytest.raises(AssetgenError, match=message):
        geometry.River(ag.Random(), slope, 40, course, breadth=past)


def test_a_paths_length():
    with pytest.raises(AssetgenError, match="25,000 times as long"):
        geometry.Footpath([(0, 0), (25_001, 0)], width=1)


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
        layer = Layer("a", [ag.make("grass_strand")] * kinds, count=300)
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
    varied = Layer(longest, BLADE, count=9, variants=2)
    rules = ag.Rules([varied, Layer(f"m{longest[1:]}", BLADE, density=9, stored=False)])
    wearer = ag.new("n" * 200, effect=True)
    for bundle in (
        ag.build("grass_strand", out="a", **options),
        ag.build(wearer, out="d", **options),
        ag.apply("moss", level, out="b", **options),
        ag.dress(level, rules, out="c", **options),
    ):
        assert ag.check(bundle.folder).faults == []
    with pytest.raises(AssetgenError, match="up to 200 bytes, not 201"):
        ag.build("grass_strand", name=f"{longest}n")
