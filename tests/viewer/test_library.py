from pathlib import Path

import msgspec
import pytest

import assetgen
from assetgen.library.index import Entry, Index
from tests.viewer.screen import difference, until

pytestmark = pytest.mark.slow

PREVIOUS, NEXT = (195, 55), (300, 55)


def listed(*names):
    assets = [
        Entry(name=n, recipe="", seed=0, parameters={}, triangles=1, command="") for n in names
    ]
    Path("pack").mkdir(exist_ok=True)
    Path("pack/index.json").write_bytes(msgspec.json.encode(Index(assets=assets)))
    return "pack"


def test_keys_and_buttons_step_through_a_library_and_past_a_missing_bundle(view, tuft):
    for seed, name in enumerate("abc"):
        assetgen.build(tuft, seed=seed, name=name, out="pack", preview=False)
    screen = view(listed("a", "b", "gone", "c"))
    first = screen.pause_at_zero()
    screen.do("key", "Next")
    screen.titled("b")
    assert difference(first, screen.shot()) > 0.005
    screen.click(NEXT)
    until(screen.alarmed, "the missing bundle's error")
    screen.click(NEXT)
    screen.titled("c")
    screen.do("key", "Prior", "Prior")
    screen.titled("b")
    screen.click(PREVIOUS)
    screen.titled("a")
    assert difference(first, screen.shot()) == 0
    screen.do("key", "Prior")
    screen.titled("c")
    screen.quit()


def test_an_empty_library_and_settings_are_refused():
    with pytest.raises(assetgen.AssetgenError, match="has no assets"):
        assetgen.view(listed())
    with pytest.raises(assetgen.AssetgenError, match="for one asset"):
        assetgen.view(listed("a"), settings={"wind.speed": 2})
