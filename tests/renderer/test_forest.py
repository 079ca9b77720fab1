"""Fields of heavy copies, which are chosen one by one."""

from functools import cache

import numpy as np
import pytest

from assetgen import Asset, Material, Part, Plain, Random, Scatter, Shot, geometry
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]


@cache
def wood():
    """Spires 4 m tall. Each level has its own colour, so that a copy at the wrong one shows."""
    levels = []
    for side, tint in ((33, "#ff0000"), (9, "#00ff00"), (3, "#0000ff")):
        slope = 1 - np.abs(np.linspace(-1, 1, side))
        spire = geometry.heightfield(4 * np.minimum.outer(slope, slope), 2, 2)
        levels.append((Part(spire, Material(Plain(tint=tint))),))
    ground = geometry.heightfield(np.zeros((2, 2)), 160, 160)
    instances = geometry.scatter(Random(), ground, count=1000, per_chunk=250)
    return Part(ground, Material(Plain()), "ground"), Scatter(tuple(levels), instances)


def drawn(shot):
    from assetgen.renderer.context import context
    from assetgen.renderer.scene import Scene

    scene = Scene(layout_for(Asset(*wood(), shot=shot)), View((240, 160), supersample=False))
    picture = context().current_renderer().frame(scene)
    finest = scene.fields.primitives[0]
    return picture.astype(int), finest.copies(shadows=False), finest.copies(shadows=True)


@pytest.mark.parametrize(
    "shot",
    [
        Shot((0, 8, 0), (0, 0, -25)),
        # A low sun from the side throws the shadows of unseen copies into the picture.
        Shot((30, 6, 10), (30, 0, -8), sun=(90, 12)),
        Shot((-70, 5, 20), (-45, 0, 0), sun=(-90, 20)),
    ],
)
def test_choosing_copies_one_by_one_sends_far_fewer_and_changes_no_pixel(shot, monkeypatch):
    from assetgen.renderer.chunks import Chunks

    monkeypatch.setattr("assetgen.renderer.field._HEAVY_CHUNK", 250)
    picture, seen, casting = drawn(shot)
    monkeypatch.setattr(
        Chunks,
        "_singles",
        lambda self, chunks, _, eye, choice, __, shadows: self._spans(chunks, eye, choice, shadows),
    )
    by_chunk, seen_by_chunk, casting_by_chunk = drawn(shot)
    assert 0 < seen < seen_by_chunk / 4 and 0 < casting < casting_by_chunk / 4
    for channel in range(3):
        others = np.delete(picture[..., :3], channel, axis=2).max(axis=2)
        assert (picture[..., channel] > others + 90).any()
    assert (np.abs(picture - by_chunk).max(axis=2) > 2).mean() < 1e-4
