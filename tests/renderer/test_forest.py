"""Fields of heavy copies, which are chosen one by one."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from assetgen import Asset, Material, Part, Plain, Random, Scatter, Shot, geometry, make
from assetgen.asset import Instances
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


@cache
def grove():
    """Two kinds of tree, whose last levels are impostors."""
    ground = geometry.heightfield(np.zeros((2, 2)), 90, 90)
    places = geometry.scatter_mix(Random(), ground, [1, 1], count=120)
    trees = [make("tree", settings={"species": each, "size": 128}) for each in ("oak", "pine")]
    scatters = map(Scatter.of, trees, places, ("oak", "pine"))
    return Asset(
        Part(ground, Material(Plain()), "ground"), *scatters, shot=Shot((0, 14, 45), (0, 0, 0))
    )


def grove_scene(**view):
    from assetgen.renderer.scene import Scene

    return Scene(layout_for(grove()), View((160, 120), supersample=False, **view), repeats=True)


def frame_of(scene):
    from assetgen.renderer.context import context

    return context().current_renderer().frame(scene).astype(int)


def test_bands_and_light_by_vertex_keep_the_picture(monkeypatch):
    from assetgen.renderer.context import context
    from assetgen.renderer.draw_order import front_to_back

    monkeypatch.setattr(context().current_renderer(), "computes_far_leaves", False)
    scene = grove_scene()
    quick, drawn = frame_of(scene), list(front_to_back(scene.primitives, scene.fields))
    assert len(drawn) > 2 * len(set(drawn))
    monkeypatch.setattr("assetgen.renderer.field_primitive._is_plain_tuft", lambda _: False)
    monkeypatch.setattr("assetgen.renderer.renderer.front_to_back", lambda all_, *_: all_)
    gaps = (quick - frame_of(grove_scene()))[..., :3]
    # A pixel at a card's edge reads its texture elsewhere, so compare blocks of them.
    assert 0 < np.abs(gaps.reshape(15, 8, 20, 8, 3).mean(axis=(1, 3))).mean() < 1.2


@pytest.mark.thorough
def test_far_leaves_look_the_same_from_compute_shaders(monkeypatch):
    from assetgen.renderer.context import context
    from assetgen.renderer.far_leaves import FarLeaves
    from assetgen.renderer.scene import Scene

    renderer = context().current_renderer()
    if not renderer.culls_hidden:
        pytest.skip("This GL has no compute shaders")
    ground = grove().parts[0]
    places = geometry.scatter(Random(), ground.mesh, count=2500)
    poppies = Scatter.of(make("flower", settings={"kind": "poppy"}), places, "poppies")
    places = geometry.scatter(Random(), ground.mesh, count=30_000)
    grass = Scatter.of(make("grass_strand"), places, "grass")
    shot = Shot((0, 3, 56), (0, 2, 0))
    still = [(p.replace(material=p.material.replace(wind=None)),) for (p,) in poppies.levels]
    poppies = poppies.replace(levels=tuple(still))
    layout = layout_for(Asset(ground, *grove().scatters, poppies, grass, shot=shot))
    computed, usual, pictures = [], FarLeaves.draw, []
    monkeypatch.setattr(FarLeaves, "draw", lambda *all_: (computed.extend(all_[-1]), usual(*all_)))
    for computes in (False, True):
        monkeypatch.setattr(renderer, "computes_far_leaves", computes)
        pictures.append(
            frame_of(Scene(layout, View((200, 120), supersample=False, backdrop=False)))
        )
    kinds = {(each.is_small, each.is_impostor) for each, *_ in computed}
    assert kinds == {(False, False), (False, True), (True, False)}
    assert any("BLADES" in each.defines for each, *_ in computed)
    gaps = (pictures[0] - pictures[1])[..., :3]
    assert np.abs(gaps.mean(axis=(0, 1))).max() < 0.6
    assert np.abs(gaps.reshape(30, 4, 50, 4, 3).mean(axis=(1, 3))).mean() < 1


def test_a_tree_turns_into_its_impostor_without_a_pop(monkeypatch):
    from assetgen.renderer.field import Field
    from assetgen.renderer.scene import Scene

    oak = grove().scatters[0]
    records = oak.instances.records[:1].copy()
    records["position"] = 0
    alone = Scatter(oak.levels, Instances(records, np.array([0, 1])))
    layout = layout_for(Asset(alone, shot=Shot((0, 5, 25), (0, 5, 0))))
    scene = Scene(layout, View((64, 64), "unlit", supersample=False, backdrop=False))
    usual, pictures, shown = Field.detail, [], []
    # From just before the last mesh starts to fade until just after it has gone.
    for position in np.linspace(2.985, 3.14, 11):
        distance = np.hypot(5, 25) / 2 ** ((position - 0.5) / 3)
        monkeypatch.setattr(
            Field, "detail", lambda *given, d=distance: replace(usual(*given), detail_distance=d)
        )
        scene.retune(layout)
        pictures.append(frame_of(scene))
        shown.append({each.level for each in scene.fields.primitives if each.copies(0)})
    assert (shown[0], shown[5], shown[-1]) == ({2}, {2, 3}, {3})
    steps = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))
    assert steps.max() < 0.35 * np.abs(pictures[-1] - pictures[0]).mean()
    areas = np.array(pictures)[..., 3].sum(axis=(1, 2))
    assert 0.93 * min(areas[[0, -1]]) < areas.min() and areas.max() < 1.07 * max(areas[[0, -1]])


def test_far_shadows_outlast_a_step_of_the_camera_but_not_a_journey(monkeypatch):
    from assetgen.renderer.field_primitive import FieldPrimitive

    scene, passes, usual = grove_scene(), set(), FieldPrimitive.draw
    monkeypatch.setattr(FieldPrimitive, "draw", lambda one, n: (passes.add(n), usual(one, n)))

    def moved(scene, metres):
        pose = scene.pose.copy()
        pose[0, 3] += metres
        scene.pose = pose
        passes.clear()
        return frame_of(scene)

    moved(scene, 1)
    furthest = len(scene.shadows.maps)
    assert furthest in passes
    kept = moved(scene, 0.05)
    assert furthest not in passes
    moved(scene, 60)
    assert furthest in passes
    assert np.abs(kept - moved(grove_scene(), 1.05)).mean() < 0.05


def test_a_sphere_holds_its_copy_at_any_size_and_lean():
    from assetgen.renderer.spheres import copy_spheres

    for scatter in (wood()[1], *grove().scatters):
        meshes = scatter.replace(levels=scatter.levels[:-1])
        points = np.concatenate([part.mesh.positions for part in scatter.levels[0]])
        poses, spheres = scatter.instances.matrices()[:40], copy_spheres(meshes)[:40]
        placed = points @ poses[:, :3, :3].swapaxes(1, 2) + poses[:, None, :3, 3]
        filled = np.linalg.norm(placed - spheres[:, None, :3], axis=2).max(axis=1) / spheres[:, 3]
        assert filled.min() > 0.5 and filled.max() < 1.001
