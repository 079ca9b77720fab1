"""Whatever has happened to a file, reading it works or raises AssetgenError, within caps."""

import json
import random
import struct
import sys
import zlib
from itertools import product

import numpy as np
import pytest

from assetgen import AssetgenError, build_library, check, load_bundle
from assetgen.formats.png import decode_png, encode_png
from tests.bundle.samples import edit_manifest, field, mixed, pixels, save, with_document
from tests.caps import capped

pytestmark = pytest.mark.slow

ROUNDS = 150
ODD = [None, True, -1, 0, 1, 3, 2**70, 0.5, 1e308, "", "VEC4", "\0", "x" * 300, 5123, [], [0], {}]
# Counts that a reader could believe, and make room for.
HUGE = [19_000_000, 2**28, 2**31 - 1, 2**32 - 1]
ODD += HUGE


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


def spoil_header(rng, data):
    """Sizes and counts come first, where damage at random seldom falls."""
    at = 4 * rng.randrange(14)
    return data[:at] + struct.pack("<I", rng.choice([0, 1, *HUGE])) + data[at + 4 :]


def refusals(read):
    try:
        with capped():
            read()
    except AssetgenError:
        return 1
    return 0


@pytest.mark.parametrize(
    ("asset", "name", "level"),
    [
        *product([mixed, field], ["plant.glb", "manifest.json"], ["bytes", "json"]),
        (field, "instances/plant_2.bin", "bytes"),
        (field, "instances/plant_2.bin", "header"),
        (field, "plant.glb", "header"),
    ],
)
def test_bundle(tmp_path, asset, name, level):
    rng, path = random.Random(1), save(tmp_path, asset()) / name
    sound, refused = path.read_bytes(), 0
    for _ in range(ROUNDS):
        spoil = {"bytes": spoil_bytes, "header": spoil_header}.get(level)
        path.write_bytes(spoil(rng, sound) if spoil else sound)
        if level == "json" and name == "plant.glb":
            path.write_bytes(with_document(sound, lambda document: spoil_json(rng, document)))
        elif level == "json":
            edit_manifest(tmp_path, lambda document: spoil_json(rng, document))
        refusals(lambda: check(tmp_path))
        refused += refusals(lambda: load_bundle(tmp_path))
    assert 0 < refused < ROUNDS


def test_index():
    library = {"assets": [{"recipe": "grass_strand", "count": 2}]}
    rng, folder = random.Random(1), build_library(library, "pack", jobs=1, preview=False).folder
    path = folder / "index.json"
    sound, refused = path.read_bytes(), 0
    for _ in range(ROUNDS):
        spoil_json(rng, document := json.loads(sound))
        path.write_bytes(rng.choice([spoil_bytes(rng, sound), json.dumps(document).encode()]))
        refused += refusals(lambda: check(folder))
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize(
    ("greedy", "cap"),
    [
        (lambda: np.empty(1 << 31, np.uint8), "memory"),
        (lambda: any(0 for _ in range(10**8)), "time"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_the_caps_hold(monkeypatch, greedy, cap):
    monkeypatch.setattr("tests.caps.SECONDS", 0.05)
    with pytest.raises(pytest.fail.Exception, match=cap):
        refusals(greedy)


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
