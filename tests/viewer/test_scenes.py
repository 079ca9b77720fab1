"""A scene in the real window: its list, one material's controls, undo, the light and a walk."""

import shlex
from pathlib import Path

import numpy as np
import pytest

import assetgen
from tests.viewer.screen import MIDDLE, difference, until

pytestmark = pytest.mark.slow

BLUES, UNDER_BLUES = 133, 156
ARROW, EYE, UNDO = 33, 327, (296, 22)
FIND, FIRST_CONTROL = (180, 352), (230, 410)


def share(picture, channel):
    """Of the picture's lower half, what is plainly red, for 0, or blue, for 2."""
    lower = picture[len(picture) // 2 :].astype(int)
    return (lower[..., channel] > 1.8 * np.delete(lower, channel, -1).max(axis=-1)).mean()


def test_rows_are_hidden_and_tuned_alone_and_it_is_undone_and_exported(view, glade):
    screen = view(glade)
    home = screen.pause_at_zero()
    assert min(share(home, 0), share(home, 2)) > 0.02
    screen.click((EYE, BLUES))
    hidden = screen.shot()
    assert share(hidden, 2) == 0 and share(hidden, 0) >= share(home, 0)
    screen.click(UNDO)
    assert difference(home, screen.shot()) == 0
    screen.click((EYE, BLUES), button=3)
    assert share(screen.shot(), 0) == 0
    screen.do("key", "ctrl+z")
    screen.click((ARROW, BLUES))
    screen.click((EYE, UNDER_BLUES))
    assert 0 < share(screen.shot(), 2) < 0.8 * share(home, 2)
    screen.do("key", "ctrl+z")

    screen.click((120, BLUES))
    screen.retype(FIND, "foliage.tint")
    screen.click(FIRST_CONTROL)
    screen.do("type", "#")
    screen.click((200, 22))
    assert difference(home, screen.shot()) == 0
    screen.retype(FIRST_CONTROL, "#e0e0e0")
    tinted = screen.shot()
    assert share(tinted, 2) == 0 and share(tinted, 0) == pytest.approx(share(home, 0), rel=0.1)
    screen.do("key", "3")
    dusk = screen.shot()
    assert difference(tinted, dusk) > 0.5
    screen.do("key", "ctrl+z", "ctrl+z")
    assert difference(home, screen.shot()) == 0
    screen.do("key", "ctrl+y", "ctrl+shift+z")
    assert difference(dusk, screen.shot()) == 0

    screen.click((290, 735))
    copied = until(lambda: screen.printed.partition("Copied: ")[2].strip(), "the command")
    screen.quit()
    words = shlex.split(copied)
    settings = dict(word.split("=") for word in words if "=" in word)
    assert settings == {"blues.foliage.tint": "#e0e0e0", "light.preset": "dusk"}
    tints = {
        each.name: each.all_parts[0].material.surface.tint
        for each in assetgen.make(glade, settings=settings).scatters
    }
    assert tints == {"blues_model_1": "#e0e0e0", "blues_model_2": "#e0e0e0", "reds": "#e02010"}


def test_a_walk_looks_round_and_moves_and_outlasts_a_reload(view, glade):
    screen = view(glade)
    home = screen.pause_at_zero()
    screen.do("key", "g")
    standing = screen.shot()
    assert difference(home, standing) > 0.2
    screen.drag(MIDDLE, (MIDDLE[0], MIDDLE[1] + 200))
    down = screen.shot()
    assert difference(standing, down) > 0.2
    screen.do("keydown", "w")
    until(lambda: difference(down[60:560], screen.picture()) > 0.1, "a step")
    screen.do("keyup", "w")
    there = screen.shot()

    Path(glade).with_name("colours.py").write_text('RED, BLUE = "#e02010", "#e0e0e0"\n', "utf-8")
    until(lambda: share(screen.picture(), 2) == 0, "the helper's new colour")
    assert share(screen.shot(), 0) == pytest.approx(share(there, 0), rel=0.1)
    screen.do("key", "Escape")
    assert share(screen.shot(), 0) == pytest.approx(share(home, 0), rel=0.1)
    screen.quit()
