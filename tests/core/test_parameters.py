from typing import Annotated, Literal

import numpy as np
import pytest
from hypothesis import given, strategies as st

from assetgen import AssetgenError, Colour, param
from assetgen.core.parameters import Parameter

Share = Annotated[float, param("Share", 0, 1)]


def parse(annotation, value):
    return Parameter("it", annotation, None).parse(value)


@pytest.mark.parametrize(
    ("annotation", "typed", "value"),
    [
        (float, ".5", 0.5),
        (float, 2, 2.0),
        (float, np.float32(0.5), 0.5),
        (int, "007", 7),
        (int, "+3", 3),
        (int, np.int64(3), 3),
        (bool, "Yes", True),
        (bool, "0", False),
        (Literal[8, 16], "16", 16),
        (Literal["up", "true"], "True", "true"),
        (Colour, "#A0b1C2", "#A0b1C2"),
        (tuple[Share, int], ".5, 2", (0.5, 2)),
        (tuple[float, float], np.array([1, 2]), (1.0, 2.0)),
    ],
)
def test_values_as_people_type_them(annotation, typed, value):
    parsed = parse(annotation, typed)
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("annotation", "typed", "allowed"),
    [
        (float, "nan", "a number"),
        (float, "1e999", "a number"),
        (float, True, "a number"),
        (Share, "1.01", "a number from 0 to 1"),
        (int, "2.5", "a whole number"),
        (bool, "maybe", "true or false"),
        (Colour, "#fff", "a colour like #6fa83a"),
        (tuple[Share, Share], "0,nan", "2 values with commas between, each a number from 0 to 1"),
        (tuple[int, bool], "1", "2 values with commas between, a whole number, then true or false"),
    ],
)
def test_a_refusal_says_what_is_allowed(annotation, typed, allowed):
    with pytest.raises(AssetgenError) as raised:
        parse(annotation, typed)
    assert str(raised.value) == f"it cannot be {typed!r}. Allowed: {allowed}."


@given(st.floats(), st.booleans())
def test_exactly_the_range_is_accepted(number, as_text):
    typed = repr(number) if as_text else number
    if 0 <= number <= 1:
        assert parse(Share, typed) == number
    else:
        with pytest.raises(AssetgenError):
            parse(Share, typed)


@pytest.mark.parametrize(
    "annotation", [Share | None, Annotated[float | None, param("Share", 0, 1)]]
)
def test_an_optional_value_keeps_its_help_and_range(annotation):
    typed = ["none", "None", None, "0", ".5"]
    assert [parse(annotation, each) for each in typed] == [None, None, None, 0, 0.5]
    assert Parameter("it", annotation, None).help == "Share"
    with pytest.raises(AssetgenError, match="a number from 0 to 1, or none"):
        parse(annotation, "-1")


def test_none_is_only_for_optional_values():
    assert parse(Literal["none", "moss"] | None, "none") == "none"
    for typed in ("none", None):
        with pytest.raises(AssetgenError):
            parse(Share, typed)
