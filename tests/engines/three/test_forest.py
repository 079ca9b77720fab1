"""Fields of heavy copies, which are chosen one by one."""

import pytest

from assetgen import Asset, Shot
from tests.engines.three.pair import colour_gap, overlap, picture
from tests.renderer.test_forest import grove, wood

pytestmark = pytest.mark.slow

SHOT = Shot((0, 8, 0), (0, 0, -25))
SENT = """
    const shot = shoot(), finest = bundle.getObjectByProperty("isField", true).children[0];
    return [shot, finest.seen.length, finest.casting.length];
"""


@pytest.fixture(scope="module")
def spires(pair):
    return pair(Asset(wood()[1], shot=SHOT))


def test_each_copy_has_the_level_that_it_has_in_the_preview(spires, monkeypatch):
    # Cutting a chunk gives its copies new ranks there.
    monkeypatch.setattr("assetgen.renderer.field._HEAVY_CHUNK", 250)
    ours, wanted = spires.three(), spires.preview()
    filled = (ours[..., 3] > 250) & (wanted[..., 3] > 250)
    levels = [each[filled, :3].argmax(axis=1) for each in (ours, wanted)]
    assert set(levels[0]) == {0, 1, 2} and (levels[0] != levels[1]).mean() < 0.01
    assert abs(ours[..., 3] - wanted[..., 3]).mean() < 1


def test_only_copies_in_or_near_the_picture_are_sent_at_the_finest_level(spires):
    shot, seen, casting = spires.run(SENT, mode="shaded")
    assert picture(shot)[..., 3].any()
    # A chunk has 250.
    assert 0 < seen < 30 and 0 < casting < 30


def test_trees_fade_into_their_impostors_as_in_the_preview(pair, monkeypatch):
    monkeypatch.setattr("assetgen.renderer.field._HEAVY_CHUNK", 250)
    trees = pair(Asset(*grove().scatters, shot=grove().shot))
    script = """const shot = shoot();
        const { children } = bundle.getObjectByProperty("isField", true);
        return [shot, children.map((each) => each.seen.length)];
    """
    shot, sent = trees.run(script, size=(200, 150))
    ours, wanted = picture(shot), trees.preview(size=(200, 150))
    assert all(sent) and overlap(ours, wanted) > 0.92 and colour_gap(ours, wanted) < 9
