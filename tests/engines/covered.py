"""A user's model under moss and then snow, for each engine to draw."""

import tempfile
from pathlib import Path

import assetgen
from tests.commands.test_apply import house


def covered(out, name, engine):
    """The bundle's folder. The snow is on one of its two nodes."""
    with tempfile.TemporaryDirectory() as scratch:
        model = house(Path(scratch, "house.glb"))
        mossy = assetgen.apply("moss", model, out=scratch, preview=False).folder
        options = {"name": name, "out": out, "engines": engine, "preview": False}
        return assetgen.apply("snow", mossy, on="Roof", **options).folder


def bare(asset):
    return asset.with_materials(lambda material: material.replace(layers=()))
