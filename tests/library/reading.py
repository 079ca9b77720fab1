"""A project whose recipes reach the user's files in every way that we know."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

from tests.authoring.samples import write

SHADE = """
import glob, os, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import numpy as np
import assetgen as ag

HERE = Path(__file__).parent

def number(path):
    return float(Path(path).read_text())

@ag.recipe
def shade(rng: ag.Random, table: str = "") -> ag.Asset:
    {body}
    return ag.Asset(ag.Texture(np.full((16, 16), value), "mask", name="shade", tiles=False))
"""
CACHED = """
import functools, pathlib
@functools.cache
def value():
    return float(pathlib.Path(__file__).with_name("h.txt").read_text())
"""
# A recipe's body, the files that it starts with, and the file that then changes or appears.
WAYS = {
    "computed": ("value = number(HERE / 'data' / 'h.txt')", ["data/h.txt"], "data/h.txt"),
    "above": ("value = number(HERE / '..' / 'h.txt')", ["../h.txt"], "../h.txt"),
    "working folder": ("value = number('art/data/h.txt')", ["data/h.txt"], "data/h.txt"),
    "numpy": ("value = float(np.loadtxt(HERE / 'h.txt'))", ["h.txt"], "h.txt"),
    "thread": (
        "value = ThreadPoolExecutor().submit(number, HERE / 'h.txt').result()",
        ["h.txt"],
        "h.txt",
    ),
    "listed": (
        "value = max(map(number, HERE.glob('data/*.txt')))",
        [f"data/{name}.txt" for name in "abcde"],
        "data/new.txt",
    ),
    "optional": ("value = 0.8 if (HERE / 'light').exists() else 0.2", [], "light"),
    "optional folder": ("value = 0.8 if os.path.isdir(HERE / 'lit') else 0.2", [], "lit/a.txt"),
    "optional module": (
        "try: from _later import VALUE as value\n    except ImportError: value = 0.2",
        [],
        "_later.py",
    ),
    "cached elsewhere": (
        "sys.path.append(str(HERE / 'lib')); import tones; value = tones.value()",
        ["lib/h.txt"],
        "lib/h.txt",
    ),
}


def shade_project(body, files=(), more=""):
    write("art/shade.py", SHADE.format(body=body))
    write("art/lib/tones.py", CACHED)
    for file in files:
        write(f"art/{file}", "0.2")
    return write("art/l.toml", f'[[assets]]\nrecipe = "shade.py"\ncount = 2\n{more}')


def lighten(file):
    write(f"art/{file}", "VALUE = 0.8" if file.endswith(".py") else "0.8")


def shades(out="out"):
    found = sorted(Path(out).glob("shade_*/textures/*.png"))
    return [round(float(np.mean(Image.open(file))) / 255, 1) for file in found]


def ground(path, side):
    """A square as a .gltf, whose vertices are in a .bin beside it."""
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 0], [0, 1], [1, 1]]) * side
    data = np.insert(corners, 1, 0, axis=1).astype("<f4").tobytes()
    accessor = {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [accessor],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": "vertices.bin", "byteLength": len(data)}],
    }
    write(path, json.dumps(document)).with_name("vertices.bin").write_bytes(data)


def own_blade(folder, height=2):
    """The stock blade, at another height."""
    from assetgen.authoring.folders import STOCK

    source = (STOCK / "grass_strand.py").read_text("utf-8")
    start, _, rest = source.partition('."""\n')
    return write(f"{folder}/recipes/grass_strand.py", f'{start}."""\n    height = {height}\n{rest}')
