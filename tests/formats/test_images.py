import hashlib
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from assetgen import AssetgenError, build, check, load_bundle, load_image, make, settings_of
from assetgen.formats.png import encode_png
from tests.bundle.samples import contents, pixels


def saved(name, image, **options):
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(name, **options)
    return name


def blade():
    mask = np.zeros((64, 32), np.uint8)
    mask[17:, 13:21] = 255
    return mask


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize(
    ("channels", "order"), [(1, [0, 0, 0]), (2, [0, 0, 0, 1]), (3, [0, 1, 2]), (4, [0, 1, 2, 3])]
)
def test_png_keeps_its_depth(dtype, channels, order):
    image = pixels(5, 7, channels, dtype)
    Path("a.png").write_bytes(encode_png(image))
    np.testing.assert_array_equal(load_image("a.png").pixels, image[..., order], strict=True)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("é a.TGA", {}),
        ("a.tga", {"rle": True, "orientation": 1}),
        ("a.webp", {"lossless": True, "exact": True}),
        ("misnamed.jpg", {"format": "PNG"}),
    ],
)
def test_lossless_formats(name, options):
    image = pixels(5, 7)
    np.testing.assert_array_equal(load_image(saved(name, image, **options)).pixels, image)


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_jpeg(mode):
    image = Image.new("RGB", (16, 16), (200, 120, 30)).convert(mode)
    loaded = load_image(saved("a.jpg", image)).pixels
    assert loaded[8, 8].tolist() == pytest.approx((200, 120, 30), abs=3)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    with Image.open(saved(name, pixels(5, 7, 3), exif=exif)) as image:
        np.testing.assert_array_equal(load_image(name).pixels, ImageOps.exif_transpose(image))


@pytest.mark.parametrize(
    ("mode", "key"), [("1", 0), ("L", 0), ("P", 0), ("I;16", 0), ("RGB", (0, 0, 0))]
)
def test_a_transparent_colour_becomes_alpha(mode, key):
    image = Image.fromarray(blade()).convert(mode)
    texture = load_image(saved("a.png", image, transparency=key))
    np.testing.assert_array_equal(texture.alpha / texture.peak, blade() / 255)


@pytest.mark.parametrize("kind", ["1", "L", "P", "RGB", "RGBA", "silhouette"])
def test_masks_as_people_draw_them(kind):
    if kind == "silhouette":
        image = np.dstack([0 * blade(), blade()])
    else:
        image = Image.fromarray(blade()).convert(kind)
    np.testing.assert_array_equal(load_image(saved("a.png", image), "mask").pixels[..., 0], blade())


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tga", "a.webp"])
def test_damaged_files_are_named(name):
    whole = Path(saved(name, pixels(32, 32, 3))).read_bytes()
    for data in (b"", b"hello", whole[:14], whole[: len(whole) // 2]):
        Path(name).write_bytes(data)
        with pytest.raises(AssetgenError, match=name):
            load_image(name)

    random = np.random.default_rng(0)
    for _ in range(100):
        data = bytearray(whole)
        data[random.integers(0, 200)] = random.integers(0, 256)
        Path(name).write_bytes(data)
        try:
            assert load_image(name).pixels.shape[2] in (3, 4)
        except AssetgenError as error:
            assert name in str(error)


def test_an_oversized_image_is_refused_from_its_header():
    Path("big.tga").write_bytes(struct.pack("<2xB9xHHBB", 2, 60000, 60000, 24, 0))
    with pytest.raises(AssetgenError, match=r"big\.tga.*16,384"):
        load_image("big.tga")


def test_other_mistakes_name_the_file():
    with pytest.raises(AssetgenError, match=r"grey\.png is grey"):
        load_image(saved("grey.png", blade()), "normal")
    with pytest.raises(AssetgenError, match=r"mask: there is no image file absent\.png"):
        make("grass_card", settings={"mask": "absent.png"})


def test_a_card_from_a_picture_and_a_jpeg_mask():
    picture = np.where(blade()[..., None], np.uint8([40, 200, 60]), 0).astype(np.uint8)
    settings = {"texture": saved("a.png", picture), "mask": saved("m.jpg", blade(), quality=90)}
    (part,) = make("grass_card", settings=settings | {"planes": 1}).parts
    texture = part.material.texture
    np.testing.assert_array_equal(texture.alpha > 0, blade() > 0)
    assert (texture.pixels[..., :3] == (40, 200, 60)).all()
    # The image fits a card of 0.3 by 0.6 m, and the blade is a quarter of its width.
    assert np.ptp(part.mesh.positions, axis=0)[:2] == pytest.approx((0.08, 0.45), abs=0.01)


def test_a_mask_alone_is_coloured_and_16_bits_stay():
    settings = {"mask": saved("m.png", blade() * np.uint16(250)), "stretch": True, "trim": False}
    bundle = build("grass_card", settings=settings, preview=False)
    (part,) = load_bundle(bundle.folder).parts
    image = part.material.texture.pixels
    assert image[-1, 16].tolist() == [0x3B3B, 0x6B6B, 0x2626, 255 * 250]
    assert image[20, 16, 1] > 0xC000
    assert np.ptp(part.mesh.positions[:, 0]) == pytest.approx(0.8)


def test_a_gust_map_with_a_seam_builds_and_passes(tmp_path):
    ramp = np.tile(np.arange(64, dtype=np.uint16) * 1000, (64, 1))
    bundle = build("grass_strand", settings={"wind.map": saved("g.png", ramp)}, preview=False)
    report = check(bundle.folder)
    assert report.ok
    assert any("flawed as supplied" in finding.measured for finding in report.findings)
    np.testing.assert_array_equal(load_bundle(bundle.folder).wind_map.pixels[..., 0], ramp)
    with pytest.raises(AssetgenError, match="would do nothing"):
        make("wind_noise", settings={"wind.map": "g.png", "size": 16})


def test_a_bundle_records_a_files_name_and_hash_but_not_its_folder(tmp_path, monkeypatch):
    folder = tmp_path / "private"
    folder.mkdir()
    path = saved(folder / "m.png", blade())
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    bundle = build("grass_card", settings={"mask": path, "wind.map": "~/m.png"}, preview=False)
    origin = bundle.manifest.origin
    assert origin.parameters["mask"] == origin.effects["wind.map"] == "m.png"
    assert set(origin.inputs.values()) == {hashlib.sha256(path.read_bytes()).hexdigest()}
    assert not any(b"private" in data for data in contents(bundle.folder).values() if data)
    files = [each.name for each in settings_of("grass_card") if each.is_file]
    assert files == ["texture", "mask", "wind.map"]
