"""Whatever has happened to a file, reading it works or raises AssetgenError."""

import random
import struct
import zlib
from itertools import product

import numpy as np
import pytest

from assetgen import AssetgenError, check, load_bundle
from assetgen.bundle.png import decode_png, encode_png
from tests.bundle.samples import edit_manifest, field, mixed, pixels, save, with_document

ROUNDS = 150
ODD = [None, True, -1, 0, 1, 3, 2**70, 0.5, 1e308, "", "VEC4", "\0", "x" * 300, 5123, [], [0], {}]


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def spoil_json(rng, document):
    node, key = rng.choice(list(slots(document)))
    old = node.pop(key)
    if isinstance(node, list):
        node.insert(key, rng.choice(ODD))
    elif rng.random() < 0.7:
        node[key] = rng.choice(ODD)
    elif rng.random() < 0.5:
        node[str(rng.choice(ODD))] = old


def spoil_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 8])):
        at = rng.randrange(len(data))
        data[at : at + 2] = rng.choice([rng.randbytes(2), b"\xff\x7f", b"\x80\x7f", b"\0\0"])
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)


def refusals(read):
    try:
        read()
    except AssetgenError:
        return 1
    return 0


@pytest.mark.parametrize(
    ("asset", "name", "level"),
    [
        *product([mixed, field], ["plant.glb", "manifest.json"], ["bytes", "json"]),
        (field, "instances/plant_2.bin", "bytes"),
    ],
)
def test_bundle(tmp_path, asset, name, level):
    rng, path = random.Random(1), save(tmp_path, asset()) / name
    sound, refused = path.read_bytes(), 0
    for _ in range(ROUNDS):
        path.write_bytes(spoil_bytes(rng, sound) if level == "bytes" else sound)
        if level == "json" and name == "plant.glb":
            path.write_bytes(with_document(sound, lambda document: spoil_json(rng, document)))
        elif level == "json":
            edit_manifest(tmp_path, lambda document: spoil_json(rng, document))
        refusals(lambda: check(tmp_path))
        refused += refusals(lambda: load_bundle(tmp_path))
    assert 0 < refused < ROUNDS


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


@pytest.mark.filterwarnings("ignore:Invalid APNG")
def test_png():
    rng, refused = random.Random(1), 0
    kinds = [b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"iCCP", b"pHYs", b"acTL", b"fcTL"]
    for _ in range(4 * ROUNDS):
        png = encode_png(pixels(4, 4, rng.randint(1, 4), rng.choice([np.uint8, np.uint16])))
        # A chunk with a true checksum gets further into the reader than changed bytes do.
        extra, at = (
            chunk(rng.choice(kinds), rng.randbytes(rng.randrange(14))),
            rng.choice([33, -12]),
        )
        png = rng.choice([spoil_bytes(rng, png), png[:at] + extra + png[at:]])
        refused += refusals(lambda png=png: decode_png(png, "a.png"))
    assert 0 < refused < 4 * ROUNDS


@pytest.mark.parametrize(("kind", "data"), [(b"iCCP", b"a\0"), (b"gAMA", b"")])
def test_a_short_chunk_after_the_pixels(kind, data):
    png = encode_png(pixels())
    with pytest.raises(AssetgenError, match="not a readable PNG"):
        decode_png(png[:-12] + chunk(kind, data) + png[-12:], "a.png")
