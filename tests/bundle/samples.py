"""Small assets, and ways to save, inspect and spoil them."""

import json
import struct

import numpy as np

from assetgen import (
    Asset,
    Foliage,
    Instances,
    Material,
    Mesh,
    Part,
    Plain,
    Scatter,
    Sway,
    Texture,
    Wind,
    geometry,
    textures,
)
from assetgen.asset.instances import RECORD, ROTATION_ONE
from assetgen.authoring.discovery import files_in, load_recipe
from assetgen.authoring.folders import STOCK
from assetgen.bundle.manifest import Origin, digest
from assetgen.bundle.pack import pack
from assetgen.bundle.storage.store import store
from assetgen.formats.gltf.glb import GlbReader

STOCK_RECIPES = list(files_in(STOCK))
_SPARSE = {"river": {"trees": 0.1, "undergrowth": 0.03}, "valley": {"woods": 0}}


def small(recipe):
    """Settings that keep a stock recipe quick."""
    size = load_recipe(recipe).parameters.get("size")
    sparse = _SPARSE.get(recipe, {})
    return ({"size": max(64, size.kind.ge)} if size else {}) | sparse


def pixels(height=8, width=8, channels=4, dtype=np.uint8, seed=0):
    shape = (height, width, channels)
    return np.random.default_rng(seed).integers(0, np.iinfo(dtype).max, shape, dtype, True)


def strip(rows=3):
    """An upright strip of `2 * rows` vertices."""
    up, across = np.linspace(0, 1, rows).repeat(2), np.tile([0.0, 1.0], rows)
    zero = np.zeros_like(up)
    quads = 2 * np.arange(rows - 1)[:, None] + [0, 1, 2, 2, 1, 3]
    sway = Sway(0.9 * up, np.c_[0.1 * up, up, 0.2 * up], np.c_[zero + 0.1, zero + 0.2], zero)
    return Mesh(np.c_[across, up, zero], quads.reshape(-1, 3), uvs=np.c_[across, 1 - up], sway=sway)


def plant(seed=0, rows=3, loose="mask", copied=False):
    material = Material(Foliage(flip_back_faces=not copied), Texture(pixels(seed=seed)), Wind())
    wave = 0.5 + 0.5 * np.sin(np.linspace(0, 2 * np.pi, 32, endpoint=False))
    tile = Texture(np.outer(wave, wave), "mask", tiles=True, name=loose)
    return Asset(Part(strip(rows), material), tile)


def mixed():
    """Parts that share a material, materials that share a texture, and one with neither."""
    shared = Texture(pixels())
    leaves = Material(Foliage(flip_back_faces=False, alpha_clip=0.3), shared, Wind(lean=0.3))
    bare = Mesh(strip().positions, strip().triangles)
    return Asset(
        Part(strip(), leaves),
        Part(strip(5), leaves),
        Part(strip(), Material(Foliage(tint="#80ff40"), shared)),
        Part(bare, Material(Plain(roughness=0.2), Texture(pixels(5, 7, 3), name="bark"))),
        Part(bare),
        Texture(np.zeros((4, 4)), "wind", tiles=True, name="gusts", bits=16),
    )


def bumps(side=64):
    """Tileable heights, in metres, on a square metre of ground."""
    v, u = (np.indices((side, side)) + 0.5) * 2 * np.pi / side
    return 0.05 * np.sin(2 * u + v) + 0.04 * np.cos(u - 2 * v)


def kit(green="up"):
    """Named parts with a normal map, two LODs and a collider."""
    normal_map = textures.normal_map(bumps(), green=green, name="normal")
    material = Material(Plain(), Texture(pixels(channels=3)), normal_map=normal_map)
    fine, middling, coarse = (geometry.heightfield(bumps(side), 1, 1) for side in (8, 4, 2))
    return Asset(
        Part(fine, material, "floor"),
        Part(coarse, Material(), "floor"),
        Part(fine, material, "shelf é", at=(2, 1, 0)),
        lods=[Part(middling, material), Part(coarse, material)],
        collider=coarse,
    )


def copies(starts=(0, 5, 6, 12), seed=0, lean=1.0):
    """A chunk every 10 m along X. A `lean` of 1 turns them every way."""
    rng, count = np.random.default_rng(seed), starts[-1]
    records = np.zeros(count, RECORD)
    records["position"] = rng.uniform(-2, 2, (count, 3))
    records["position"][:, 0] += 10 * np.arange(len(starts) - 1).repeat(np.diff(starts))
    turns = rng.normal(size=(count, 4)) * (lean, 1, lean, 1)
    records["rotation"] = np.rint(turns / np.linalg.norm(turns, axis=1)[:, None] * ROTATION_ONE)
    records["scale"] = rng.uniform(0.3, 2, count)
    records["tint"][:, :3] = rng.integers(40, 220, (count, 3))
    return Instances(records, starts)


def field(ground=True):
    """Grass with two LODs, and pebbles of two parts with none."""
    leaves = Material(Foliage(flip_back_faces=False), Texture(pixels()), Wind(unison=0.7))
    grass = Scatter([Part(strip(rows), leaves) for rows in (5, 3, 2)], copies(), "grass é")
    sheet = geometry.heightfield(bumps(4), 1, 1)
    pebbles = Scatter([[Part(sheet), Part(sheet, at=(0, 1, 0))]], copies((0, 3), seed=1))
    return Asset(*[Part(sheet, name="ground")] * ground, grass, pebbles)


def packed(asset, name="plant", windmap_set=1):
    return pack(asset, name, Origin(recipe="plant", seed=0, parameters={}, effects={}), windmap_set)


def save(folder, asset, force=False, **options):
    store(folder, packed(asset, **options), force)
    return folder


def contents(folder):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def edit_manifest(folder, change):
    path = folder / "manifest.json"
    manifest = json.loads(path.read_bytes())
    change(manifest)
    path.write_text(json.dumps(manifest))


def rewrite(folder, name, data):
    """Replaces a file and its hash, so that only the contents are at fault."""
    (folder / name).write_bytes(data)
    edit_manifest(folder, lambda manifest: manifest["files"].update({name: digest(name, data)}))


def with_values(glb, attribute, change):
    """The GLB after `change` has edited one attribute, or the indices, in place."""
    data = bytearray(glb)
    reader = GlbReader.decode(data)
    primitive = reader.document["meshes"][0]["primitives"][0]
    change(reader.accessor((primitive | primitive["attributes"])[attribute]))
    return bytes(data)


def with_document(glb, change):
    end = 20 + struct.unpack_from("<I", glb, 12)[0]
    document = json.loads(glb[20:end])
    change(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(glb) - end, len(text), b"JSON")
    return head + text + glb[end:]


def setting(where, value):
    return lambda values: values.__setitem__(where, value)
