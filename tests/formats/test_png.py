import io

import numpy as np
import pytest
from PIL import Image

from assetgen import AssetgenError
from assetgen.formats.png import decode_png, encode_png
from tests.bundle.samples import pixels


def saved_by_pillow(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


# The last is encoded in more than one band.
@pytest.mark.parametrize("size", [(1, 1), (7, 13), (300, 501)])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_round_trip(size, dtype, channels):
    image = pixels(*size, channels, dtype)[::-1, ::-1]
    png = encode_png(image)
    np.testing.assert_array_equal(decode_png(png, "a.png"), image, strict=True)

    Image.open(io.BytesIO(png)).verify()
    if dtype == np.uint16 and channels > 1:
        # Pillow keeps the high byte, and opens grey with alpha as RGBA.
        image = (image[..., [0, 0, 0, 1]] if channels == 2 else image) >> 8
    np.testing.assert_array_equal(np.atleast_3d(Image.open(io.BytesIO(png))), image)


@pytest.mark.parametrize(
    ("channels", "dtype"), [*((n, np.uint8) for n in (1, 2, 3, 4)), (1, np.uint16)]
)
def test_reads_what_pillow_wrote(channels, dtype):
    image = pixels(9, 5, channels, dtype)
    png = saved_by_pillow(Image.fromarray(image.squeeze()))
    np.testing.assert_array_equal(decode_png(png, "a.png"), image, strict=True)


def test_a_palette_becomes_colours():
    image = Image.fromarray(pixels()).quantize(8)
    decoded = decode_png(saved_by_pillow(image), "a.png")
    np.testing.assert_array_equal(decoded, image.convert("RGBA"))


def test_a_side_past_the_limit_is_refused():
    with pytest.raises(AssetgenError, match=r"a\.png.*16,384"):
        decode_png(saved_by_pillow(Image.new("L", (16385, 1))), "a.png")
