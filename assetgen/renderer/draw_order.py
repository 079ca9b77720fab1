"""The order in which a scene with fields is drawn, so that little is shaded and then hidden."""

import math
from collections.abc import Callable, Iterator, Sequence

from assetgen.renderer.batch_list import BatchList
from assetgen.renderer.field_primitive import FieldPrimitive
from assetgen.renderer.occlusion import Candidates, Survivors
from assetgen.renderer.primitive import Primitive

Cull = Callable[[Sequence[Candidates]], list[Survivors]]
Draw = tuple[FieldPrimitive, int, int, float]
"""A primitive, the first and the end of its batches, and the distance that they lie within."""

# Fewer vertices than this are drawn in less time than a cull takes.
_WORTH_A_CULL = 60_000
# The ground's depth is cheap to draw once nearer plants cover most of it, and hides little sooner.
_HILLS_BEYOND = 60.0


def front_to_back(
    primitives: Sequence[Primitive],
    picture: BatchList,
    cull: Cull | None = None,
    draw_hills: Callable[[], None] | None = None,
) -> Iterator[Primitive]:
    """The primitives, each to be drawn as it comes. Heavy ones come again for each band.

    Otherwise every oak would be shaded before the first of the pines that hide them. Small plants
    beyond the first band come after all large ones, and the ground comes last. `draw_hills` is
    called before the first cull that the ground's depth would help.
    """
    heavy, moving, unmoving = list[FieldPrimitive](), list[Primitive](), list[Primitive]()
    for each in primitives:
        if not each.copies(0):
            continue
        if isinstance(each, FieldPrimitive) and each.is_heavy:
            heavy.append(each)
        else:
            (moving if each.moves else unmoving).append(each)
    # A pixel of leaf costs far less than one of the wood that it hides.
    heavy.sort(key=lambda each: not each.shader.cut_out)
    (nearest, _), *stages = _stages(heavy, picture)
    yield from _drawn(nearest, {})
    yield from moving
    for draws, start in stages:
        tested = [each for each in draws if each[0].can_be_culled]
        survivors = {}
        if cull and sum(p.vertices * (end - first) for p, first, end, _ in tested) >= _WORTH_A_CULL:
            if draw_hills and start >= _HILLS_BEYOND:
                draw_hills()
                draw_hills = None
            found = cull([each.candidates(first, end) for each, first, end, _ in tested])
            survivors = dict(zip(tested, found, strict=True))
        yield from _drawn(draws, survivors)
    yield from unmoving


def _stages(heavy: list[FieldPrimitive], picture: BatchList) -> Iterator[tuple[list[Draw], float]]:
    """Draws that are culled together, and the distance beyond which most of their copies lie."""
    edges = [0.0, *picture.band_ends.tolist(), math.inf]
    bands, near = len(edges) - 1, min(len(edges) - 2, 1)

    def draws(kinds: list[FieldPrimitive], band: int, end: int) -> list[Draw]:
        spans = ((each, *picture.span(each.slot, band, end), edges[end]) for each in kinds)
        return [each for each in spans if each[1] < each[2]]

    yield draws(heavy, 0, near), 0
    large, stage, start = [each for each in heavy if not each.is_small], [], edges[near]
    for band in range(near, bands):
        stage += draws(large, band, band + 1)
        # Bands may be thin, so a stage has all within a doubling of the distance.
        if edges[band + 1] >= 2 * start:
            yield stage, start if near else math.inf
            stage, start = [], edges[band + 1]
    yield draws([each for each in heavy if each.is_small], near, bands), math.inf


def _drawn(draws: list[Draw], survivors: dict[Draw, Survivors]) -> Iterator[Primitive]:
    for draw in draws:
        each, first, end, furthest = draw
        each.chosen, each.furthest = survivors.get(draw) or range(first, end), furthest
        try:
            yield each
        finally:
            each.chosen, each.furthest = None, math.inf
