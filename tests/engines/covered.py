"""A user's model under moss and then snow, for each engine to draw."""

import tempfile
from pathlib import Path

import numpy as np

import assetgen
from tests.commands.cabin import cabin
from tests.commands.test_apply import house


def covered(out, name, engine):
    """The bundle's folder. The snow is on one of its two nodes."""
    with tempfile.TemporaryDirectory() as scratch:
        model = house(Path(scratch, "house.glb"))
        mossy = assetgen.apply("moss", model, out=scratch, preview=False).folder
        options = {"name": name, "out": out, "engines": engine, "preview": False}
        return assetgen.apply("snow", mossy, on="Roof", **options).folder


def sheltered(out, name, engine):
    """The folder of the cabin under snow. It has no caps, so that the layer shows."""
    with tempfile.TemporaryDirectory() as scratch:
        options = {"name": name, "out": out, "engines": engine, "preview": False}
        model = cabin(Path(scratch, "cabin.glb"))
        return assetgen.apply("snow", model, settings={"snow.thickness": 0}, **options).folder


def assert_drawn_with(group, drawn, both, **view):
    """Where the preview changes without that layer, an engine's picture is the one with it."""

    def stripped(material):
        layers = [each for each in material.layers if each.group != group]
        slots = {slot for each in layers for slot in each.slots}
        return material.replace(
            layers=layers, maps={n: material.maps[n] for n in material.maps.keys() & slots}
        )

    expected, without = (
        both.preview(**view),
        both.preview(both.asset.with_materials(stripped), **view),
    )
    changed = np.abs(expected - without)[..., :3].max(axis=2) > 25
    assert changed.sum() > 100
    right, wrong = (np.abs(drawn - each)[changed, :3].mean() for each in (expected, without))
    assert right < 0.25 * wrong


def bare(asset):
    return asset.with_materials(lambda material: material.replace(layers=(), maps={}))
