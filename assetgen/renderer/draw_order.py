"""The order in which a scene with fields is drawn, so that little is shaded and then hidden."""

import math
from collections.abc import Callable, Iterator, Sequence

from assetgen.renderer.batch_list import BatchList
from assetgen.renderer.field_primitive import FieldPrimitive
from assetgen.renderer.fields import Fields
from assetgen.renderer.occlusion import Candidates, Survivors
from assetgen.renderer.primitive import Primitive

Cull = Callable[[Sequence[Candidates]], list[Survivors]]
Draw = tuple[FieldPrimitive, int, int, float]
"""A primitive, the first and the end of its batches, and the distance that they lie within."""

# Fewer vertices than this are drawn in less time than a cull takes.
_WORTH_A_CULL = 60_000
# The ground's depth is cheap to draw once nearer plants cover most of it, and hides little sooner.
_HILLS_BEYOND = 60.0
_FEW_COPIES = 3


def front_to_back(
    primitives: Sequence[Primitive],
    fields: Fields,
    cull: Cull | None = None,
    draw_hills: Callable[[], None] | None = None,
    draw_far_leaves: Callable[[Sequence[Draw]], None] | None = None,
) -> Iterator[Primitive]:
    """The primitives, each to be drawn as it comes. Heavy ones come again for each band.

    Otherwise every oak would be shaded before the first of the pines that hide them. Small plants
    beyond the first band come after all large ones, and the ground comes last. `draw_hills` is
    called before the first cull that the ground's depth would help. Where the fields have set far
    leaves apart, `draw_far_leaves` is given those before the last band.
    """
    heavy, moving, unmoving = list[FieldPrimitive](), list[Primitive](), list[Primitive]()
    for each in primitives:
        if not each.copies(0):
            continue
        if isinstance(each, FieldPrimitive) and (
            each.is_heavy or (fields.has_far_leaves and each.is_far_leaf)
        ):
            heavy.append(each)
        else:
            (moving if each.moves else unmoving).append(each)
    # A pixel of leaf costs far less than one of the wood that it hides.
    heavy.sort(key=lambda each: not each.shader.cut_out)
    if fields.has_far_leaves:
        assert draw_hills and draw_far_leaves
        yield from _drawn(_draws(heavy, fields.picture, 0, 1))
        yield from moving
        yield from (each for each in unmoving if isinstance(each, FieldPrimitive))
        unmoving = [each for each in unmoving if not isinstance(each, FieldPrimitive)]
        yield from _with_far_leaves(heavy, fields.picture, cull, draw_hills, draw_far_leaves)
    else:
        (nearest, _), *stages = _stages(heavy, fields.picture)
        yield from _drawn(nearest)
        yield from moving
        for draws, start in stages:
            culls = cull and _is_worth_a_cull(draws)
            if culls and draw_hills and start >= _HILLS_BEYOND:
                draw_hills()
                draw_hills = None
            yield from _drawn(draws, cull if culls else None)
    yield from unmoving


def _with_far_leaves(
    kinds: list[FieldPrimitive],
    picture: BatchList,
    cull: Cull | None,
    draw_hills: Callable[[], None],
    draw_far_leaves: Callable[[Sequence[Draw]], None],
) -> Iterator[Primitive]:
    """The last two of three bands.

    Leaves have smoother edges against what is drawn before them, so all comes first that is cheap.
    The rest is mostly hidden, and is drawn in the order that changes the least state.
    """
    large, small = ([each for each in kinds if each.is_small == which] for which in (False, True))
    far = _draws(large, picture, 2, 3) + _draws(small, picture, 1, 3)
    leaves, few, many = list[Draw](), list[Draw](), list[Draw]()
    for draw in sorted(far, key=lambda each: each[0].state_order):
        each, first, end, _ = draw
        (leaves if each.is_far_leaf else few if end - first <= _FEW_COPIES else many).append(draw)
    yield from _drawn(_draws(large, picture, 1, 2) + few)
    if leaves:
        draw_hills()
        draw_far_leaves(leaves)
    yield from _drawn(many, cull if _is_worth_a_cull(many) else None)


def _is_worth_a_cull(draws: list[Draw]) -> bool:
    vertices = (
        each.vertices * (end - first) for each, first, end, _ in draws if each.can_be_culled
    )
    return sum(vertices) >= _WORTH_A_CULL


def _draws(kinds: list[FieldPrimitive], picture: BatchList, band: int, end: int) -> list[Draw]:
    furthest = [0.0, *picture.band_ends.tolist(), math.inf][end]
    spans = [(each, *picture.span(each.slot, band, end), furthest) for each in kinds]
    return [each for each in spans if each[1] < each[2]]


def _stages(heavy: list[FieldPrimitive], picture: BatchList) -> Iterator[tuple[list[Draw], float]]:
    """Draws that are culled together, and the distance beyond which most of their copies lie."""
    edges = [0.0, *picture.band_ends.tolist(), math.inf]
    bands, near = len(edges) - 1, min(len(edges) - 2, 1)
    yield _draws(heavy, picture, 0, near), 0
    large, stage, start = [each for each in heavy if not each.is_small], [], edges[near]
    for band in range(near, bands):
        stage += _draws(large, picture, band, band + 1)
        # Bands may be thin, so a stage has all within a doubling of the distance.
        if edges[band + 1] >= 2 * start:
            yield stage, start if near else math.inf
            stage, start = [], edges[band + 1]
    yield _draws([each for each in heavy if each.is_small], picture, near, bands), math.inf


def _drawn(draws: list[Draw], cull: Cull | None = None) -> Iterator[Primitive]:
    survivors = {}
    if cull:
        tested = [each for each in draws if each[0].can_be_culled]
        found = cull([each.candidates(first, end) for each, first, end, _ in tested])
        survivors = dict(zip(tested, found, strict=True))
    for draw in draws:
        each, first, end, furthest = draw
        each.chosen, each.furthest = survivors.get(draw) or range(first, end), furthest
        try:
            yield each
        finally:
            each.chosen, each.furthest = None, math.inf
