from pathlib import Path

import numpy as np
import OpenEXR
import pytest
from PIL import Image, TiffImagePlugin, TiffTags

from assetgen import AssetgenError, load_heights

# A slope that differs down and across, so that a turn or a flip shows.
SHARES = np.add.outer(np.linspace(0, 0.3, 33), np.linspace(0, 0.7, 33))
METRES = 412 + 830 * SHARES


def exr(name, channels):
    OpenEXR.File({"type": OpenEXR.scanlineimage}, channels).write(name)


def in_base_256(name, code):
    code = np.rint(code).astype(int)
    Image.fromarray(np.dstack([code >> 16, code >> 8 & 255, code & 255]).astype("u1")).save(name)


def geotiff(name, values, scale, north, keys, **options):
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[33550], tags[33922] = (*scale, 0.0), (0.0, 0.0, 0.0, 7.0, north, 0.0)
    tags[34735] = (1, 1, 0, len(keys), *(n for key, v in keys.items() for n in (key, 0, 1, v)))
    tags[42113] = "-9999"
    tags.tagtype |= {33550: TiffTags.DOUBLE, 33922: TiffTags.DOUBLE}
    Image.fromarray(values).save(name, tiffinfo=tags, **options)


WRITERS = {
    "a.r16": lambda name: np.rint(SHARES * 65535).astype("<u2").tofile(name),
    "Mac é.RAW": lambda name: np.rint(SHARES * 65535).astype(">u2").tofile(name),
    "a.r32": lambda name: SHARES.astype("<f4").tofile(name),
    "a.tif": lambda name: Image.fromarray(np.rint(SHARES * 65535).astype("u2")).save(name),
    "float.TIFF": lambda name: Image.fromarray(SHARES.astype("f4")).save(name),
    "half.exr": lambda name: exr(name, {"Y": SHARES.astype("f2")}),
    "metres.tif": lambda name: Image.fromarray(METRES.astype("f4")).save(name),
    "metres.exr": lambda name: exr(name, {"RGB": np.dstack([METRES] * 3).astype("f4")}),
    "metres_mapbox.png": lambda name: in_base_256(name, (METRES + 10_000) * 10),
    "metres_terrarium.png": lambda name: in_base_256(name, (METRES + 32768) * 256),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_its_heights_by_default(name):
    WRITERS[name](name)
    file = load_heights(name)
    assert file.in_metres == name.startswith("metres")
    np.testing.assert_allclose(file.heights, METRES if file.in_metres else SHARES, 2e-4, 5e-4)


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_cut_short_is_named(name):
    WRITERS[name](name)
    Path(name).write_bytes(Path(name).read_bytes()[:90])
    with pytest.raises(AssetgenError, match=name):
        load_heights(name)


def test_whole_metres_are_asked_about():
    Image.fromarray(METRES.astype("u2")).save("h.png")
    with pytest.raises(AssetgenError, match=r"412 to 1242.*units=metres.*units=shares"):
        load_heights("h.png")
    assert load_heights("h.png", "metres").heights.max() == 1242
    assert load_heights("h.png", "shares").heights.max() == pytest.approx(1242 / 65535)


@pytest.mark.parametrize(
    ("scale", "north", "keys", "extent"),
    [
        ((30.0, 20.0), 5e6, {1024: 1}, (960, 640)),
        ((10.0, 10.0), 5e6, {1024: 1, 3076: 9002}, (97.536, 97.536)),
        # At 60 degrees north, a degree of longitude is half of one of latitude.
        ((0.001, 0.001), 60.016, {1024: 2}, (1779, 3558)),
        ((10.0, 10.0), 8_399_898.0, {1024: 1, 3072: 3857}, (160, 160)),
    ],
)
def test_a_geotiff_says_how_wide_it_is_and_its_holes_are_filled(scale, north, keys, extent):
    holed = METRES.astype("f4")
    holed[5, 7] = -9999
    geotiff("h.tif", holed, scale, north, keys, compression="tiff_lzw")
    file = load_heights("h.tif")
    assert file.extent == pytest.approx(extent, rel=1e-3)
    np.testing.assert_allclose(file.heights, METRES, atol=19)


@pytest.mark.parametrize(
    ("scale", "north", "keys"),
    [
        ((1.0, 1.0), 150.0, {1024: 2}),
        ((np.inf, 1.0), 0.0, {1024: 1}),
        ((1.0, 1.0), 1e30, {1024: 1, 3072: 3857}),
        ((), 0.0, {1024: 1}),
    ],
)
def test_a_geotiff_that_lies_nowhere_on_earth_is_named(scale, north, keys):
    geotiff("h.tif", METRES.astype("f4"), scale, north, keys)
    with pytest.raises(AssetgenError, match=r"Cannot read heights from h\.tif"):
        load_heights("h.tif")
