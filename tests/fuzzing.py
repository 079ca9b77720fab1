"""Damages a sound file of each kind that we read, and reads it under caps on memory and time.

`python -m tests.fuzzing FIRST LAST [KIND...]` runs those rounds in the current folder. It prints a
line for each fault, and keeps the file. A crash in a library's C code leaves the file in place.
"""

import faulthandler
import logging
import random
import re
import shutil
import sys
import traceback
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.authoring.folders import STOCK
from assetgen.authoring.mixes import files_named, mix_of, reworded
from assetgen.effects.effect import Source
from assetgen.effects.syntax import require_syntax
from tests.bundle.samples import with_document
from tests.bundle.supplied.models import PNG
from tests.bundle.supplied.test_documents import obj
from tests.bundle.test_fuzz import HUGE, spoil_bytes, spoil_json
from tests.caps import capped
from tests.effects.test_syntax import VALID
from tests.formats.test_heights import METRES, WRITERS, geotiff
from tests.formats.test_packs import fbx

NUMBERS = ["0", "-1", "1e-320", "1e39", "1e308", "nan", "inf", "9" * 30, "9" * 5000, "1,5", "٣"]
WORDS = [*"\"'()[]{},;:=#/\\.\0\n é", "..", "~", "[]", '""', '"\\u0000"', "true", "1979-05-27"]
LINES = "-9,-9 0,2 9,8; 5,2 4,-6"
LONG = ["x" * 300, " " * 3000, "(" * 3000, "[" * 3000, "-" * 3000, "; \r\n" * 40]


def spoil_text(rng, data):
    words = re.findall(r"\w+(?:\.\d+)?|\W", data.decode("utf-8-sig"))
    for _ in range(rng.choice([1, 1, 1, 3])):
        numbers = [at for at, word in enumerate(words) if word[:1].isdigit()]
        if numbers and rng.random() < 0.4:
            words[rng.choice(numbers)] = rng.choice(NUMBERS)
        else:
            at, new = rng.randrange(len(words)), rng.choice(rng.choice([words, WORDS, WORDS, LONG]))
            words[at] = rng.choice(["", new, words[at] + new])
    return "".join(words).encode()


def spoil_binary(rng, data):
    """Sizes and counts lie near an end of the file, where damage at random seldom falls."""
    at = rng.choice([1, -1]) * rng.randrange(4, min(len(data), 400)) % len(data)
    number = rng.choice([0, 1, 2, 12, 16_384, *HUGE]).to_bytes(4, "little")[: rng.choice([1, 4])]
    return rng.choice([spoil_bytes(rng, data), data[:at] + number + data[at + len(number) :]])


def spoil_glb(rng, data):
    if rng.random() < 0.4:
        return spoil_bytes(rng, data)
    return with_document(data, lambda document: spoil_json(rng, document))


def read_heights(path):
    file = ag.load_heights(path)
    assert file.heights.ndim == 2 and np.isfinite(file.heights).all()
    assert all(0 < side < np.inf for side in file.extent or ())


def read_model(path):
    for part in ag.load_model(path).parts:
        assert np.isfinite([part.mesh.positions, part.mesh.normals]).all()


def read_mix(path):
    text = path.read_text("utf-8")
    files_named(text)
    assert reworded(text, lambda *_: None) == text
    assert all(0 < each.weight < np.inf for each in mix_of(text))


def read_line(key, path):
    small = {"size": 64, "segments": 16, "width": 30, "height": 3, "river_width": 6}
    try:
        asset = ag.make("terrain", settings=small | {key: path.read_text("utf-8")})
    except ag.AssetgenError as error:
        # A crash in a recipe is reported with its line.
        assert "terrain.py:" not in str(error), error
        raise
    assert all(np.isfinite(part.mesh.positions).all() for part in asset.parts)


def read_glsl(path):
    require_syntax(Source(path.name, path.read_text("utf-8")))


def read_bundle(_):
    with suppress(ag.AssetgenError):
        ag.check("outputs/small")
    ag.load_bundle("outputs/small")


def written(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def stock(name):
    return written("a.toml", re.sub("#.*\n", "\n", (STOCK / name).read_text("utf-8"), count=1))


def heights(name):
    WRITERS[name](name)
    return name


def placed_tiff(**options):
    geotiff("placed.tif", METRES[:6, :6].astype("f4"), (1.0, 1.0), 60.0, {1024: 2}, **options)
    return "placed.tif"


def compact(recipe, pattern, **settings):
    shutil.rmtree("outputs", ignore_errors=True)
    bundle = ag.build(recipe, settings=settings, name="small", engines="three", compact=True)
    return min(bundle.folder.glob(pattern))


def mix():
    model = obj()
    return written(
        "a.txt", f'grass_card(size=64, planes=2):3, "{model}"(scale=2):.5, ./{model}, fern'
    )


card = partial(compact, "grass_card", size=32)
field = partial(compact, "grass_field", count=20)

# How to write a sound file, how to damage it, and how to read it.
KINDS = {
    **{name: (partial(heights, name), spoil_binary, read_heights) for name in WRITERS},
    "geotiff": (placed_tiff, spoil_binary, read_heights),
    "packed geotiff": (partial(placed_tiff, compression="tiff_lzw"), spoil_binary, read_heights),
    "species": (partial(stock, "species/apple.toml"), spoil_text, ag.load_species),
    "rules": (partial(stock, "rules/desert.toml"), spoil_text, ag.load_rules),
    "mix": (mix, spoil_text, read_mix),
    "paths": (partial(written, "a.txt", LINES), spoil_text, partial(read_line, "paths")),
    "river": (partial(written, "a.txt", LINES[:13]), spoil_text, partial(read_line, "river")),
    "glsl": (partial(written, "a.glsl", VALID), spoil_text, read_glsl),
    "obj": (obj, spoil_text, read_model),
    "mtl": (lambda: obj() and "my plant.mtl", spoil_text, lambda _: read_model("plant.OBJ")),
    "text fbx": (partial(fbx, False, content=PNG), spoil_text, read_model),
    "binary fbx": (partial(fbx, True, content=PNG), spoil_binary, read_model),
    "meshopt": (partial(card, "*.glb"), spoil_glb, read_model),
    "compact glb": (partial(card, "*.glb"), spoil_glb, read_bundle),
    "compact image": (partial(card, "textures/*.webp"), spoil_binary, read_bundle),
    "compact copies": (partial(field, "instances/*"), spoil_binary, read_bundle),
}


def fuzz(kind, rounds):
    """Prints how many rounds were read and how many refused, after any faults."""
    write, spoil, read = KINDS[kind]
    path = Path(write())
    read(path)
    sound, passed, refused = path.read_bytes(), 0, 0
    for number in rounds:
        path.write_bytes(spoil(random.Random(f"{kind}{number}"), sound))
        try:
            with capped(), warnings.catch_warnings(action="error", category=RuntimeWarning):
                read(path)
            passed += 1
        except ag.AssetgenError:
            refused += 1
        except (Exception, pytest.fail.Exception) as error:
            shutil.copy(path, f"fault {kind} {number}{path.suffix}")
            frames = traceback.extract_tb(error.__traceback__)
            last = [each for each in frames if "assetgen" in each.filename] or frames
            place = f"{Path(last[-1].filename).name}:{last[-1].lineno}"
            print(f"FAULT {kind} {number}: {place} {error!r:.150}", flush=True)
    print(f"{kind}: {passed} read, {refused} refused", flush=True)


if __name__ == "__main__":
    faulthandler.enable()
    logging.disable()
    for each in sys.argv[3:] or KINDS:
        fuzz(each, range(int(sys.argv[1]), int(sys.argv[2])))
