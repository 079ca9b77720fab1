import pytest

from assetgen import AssetgenError
from assetgen.core.colours import linear


def test_colour_is_decoded_and_alpha_is_not():
    assert linear("#FF800080") == pytest.approx([1, 0.21586, 0, 128 / 255], abs=1e-5)
    assert linear("0a0a0a") == pytest.approx([0.003035] * 3 + [1], abs=1e-6)


@pytest.mark.parametrize("text", ["green", "#fff", "#ffffff\n", ""])
def test_other_text_is_refused(text):
    with pytest.raises(AssetgenError, match="not a colour"):
        linear(text)
