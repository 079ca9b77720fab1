"""Where the twigs and leaves of one spray lie. It is about 1 tall, with its root at 0."""

from dataclasses import replace

import numpy as np

from assetgen.authoring.species import Leaf
from assetgen.core.arrays import Array, mix
from assetgen.images.painting.strokes import Draw, Strokes, strokes

TWIG, LEAF, PETAL, STAMEN, SNOW = range(5)


def _outline(*widths: float, points: int) -> Array:
    return np.interp(np.linspace(0, 1, points), np.linspace(0, 1, len(widths)), widths)


def _blade(leaf: Leaf) -> Array:
    """A leaf's widths from stalk to tip, with its lobes and teeth."""
    widths = _outline(*leaf.outline, points=leaf.points)
    if leaf.lobes:
        t = np.linspace(0, 1, leaf.points)
        bulge = np.abs(np.sin(np.pi * (t * leaf.lobes + 3 / 7))) ** 0.7
        widths *= mix(1 - leaf.lobe_depth, 1, bulge) * np.minimum((1.02 - t) * 16, 1)
    return widths * (1 - leaf.teeth + leaf.teeth * _sides(leaf.points))


def _round(points: int) -> Array:
    return np.sqrt(1 - np.linspace(-0.98, 0.99, points) ** 2)


def _sides(count: int) -> Array:
    return np.arange(count) % 2 * 2 - 1


def _twigs(draw: Draw, points: int, count: int, reach: float, width: float) -> Strokes:
    """A leader with side shoots, which are shorter and steeper towards its tip."""
    taper = _outline(1, 0.3, points=points)
    lean = draw.uniform(-0.12, 0.12)
    leader = strokes(TWIG, taper, 0, lean, 0.84, width, -2 * lean)
    up = np.linspace(0.07, 0.74, count) + draw.uniform(-0.025, 0.025, count)
    root, heading = leader.at(up)
    side = _sides(count) * draw.choice((-1, 1))
    heading = heading + side * (1.2 - 0.55 * up + draw.uniform(-0.1, 0.1, count))
    length = reach * (1.12 - (up - 0.2) ** 2 * 1.6) * draw.uniform(0.88, 1.06, count)
    return leader + strokes(TWIG, taper, root, heading, length, width * 0.6, -0.35 * side)


def _buds(draw: Draw, twigs: Strokes, each: int, splay: float) -> tuple[Array, Array]:
    """Alternate places for leaves. The last on each twig points straight on."""
    share = np.linspace(0.28, 1, each) ** 0.8
    root, heading = twigs.at(share)
    turn = _sides(each) * splay * np.minimum((1 - share) * 4 + 0.45, 1) * (share < 1)
    return root.ravel(), (heading + turn + draw.normal(0, 0.17, root.shape)).ravel()


def _alternate(draw: Draw, leaf: Leaf) -> Strokes:
    """Simple leaves on either side of each shoot in turn."""
    twigs = _twigs(draw, leaf.points, leaf.shoots, 0.38, 0.02)
    root, heading = _buds(draw, twigs, leaf.count, 0.95)
    size, turned, bend, depth, lot = draw.random((5, len(root)))
    size = leaf.length * (0.78 + 0.36 * size)
    broad = size * leaf.width * (1 - 0.3 * turned**2)
    return twigs + strokes(LEAF, _blade(leaf), root, heading, size, broad, bend - 0.5, depth, lot)


def _palmate(draw: Draw, leaf: Leaf) -> Strokes:
    """Leaves of five lobes that spread from one point, each lobe with its own vein."""
    lobe = _blade(leaf)
    twigs = _twigs(draw, leaf.points, leaf.shoots, 0.3, 0.016)
    root, heading = (each[:, None] for each in _buds(draw, twigs, leaf.count, 1.2))
    size, depth, lot = draw.random((3, len(root), 1))
    stalks = strokes(TWIG, np.ones(leaf.points), root, heading, 0.09, 0.007)
    turn, reach = np.array([[-1.85, 1.85, -0.92, 0.92, 0], [0.56, 0.56, 0.8, 0.8, 1]])
    size = leaf.length * (0.65 + 0.35 * size) * reach
    tips, width = stalks.spine[:, -1:], size * leaf.width
    blades = strokes(LEAF, lobe, tips, heading * 0.7 + turn, size, width, 0, depth, lot)
    return twigs + stalks + blades


def _needles(draw: Draw, leaf: Leaf) -> Strokes:
    """Needles all round each shoot."""
    twigs = _twigs(draw, leaf.points, leaf.shoots, 0.42, 0.022)
    share = np.linspace(0.1, 1, leaf.count) ** 0.85
    root, heading = twigs.at(share)
    splay, size, depth = draw.random((3, *root.shape))
    # Needles that point at the viewer look short, and lie in front.
    turn = _sides(leaf.count) * (0.12 + 0.85 * splay**0.6) * (1.1 - 0.4 * share**4)
    depth = 0.4 * depth + 0.25 * (1 - splay) + 0.35 * share
    lot = 0.6 * share**2 + 0.4 * draw.random((len(root), 1))
    needle, width = _blade(leaf), leaf.length * leaf.width
    length = leaf.length * mix(17 / 26, 1, size)
    return twigs + strokes(LEAF, needle, root, heading + turn, length, width, 0, depth, lot)


def _frond_stalk(draw: Draw, points: int, pairs: int, bare: float) -> tuple[Strokes, Array, Array]:
    """A straight stalk, and each leaflet's share of the way along the leafy part and side."""
    stalk = strokes(TWIG, _outline(1, 0.2, points=points), 0, 0, 0.94, bare / 5, depth=2)
    up = np.linspace(0, 1, pairs).repeat(2) + draw.uniform(-0.2, 0.2, 2 * pairs) / pairs
    return stalk, up.clip(0, 1), _sides(2 * pairs)


def _pinnate(draw: Draw, leaf: Leaf) -> Strokes:
    """A frond with a row of leaflets on each side, like a feather."""
    stalk, up, side = _frond_stalk(draw, leaf.points, leaf.count, 0.1)
    sway, size, depth, lot = draw.random((4, len(up)))
    length = np.interp(up, (0, 0.2, 0.5, 0.8, 1), (17, 27, 29, 22, 12)) / 29 * leaf.length
    heading = side * (1.05 - 0.35 * up - 0.55 * up**6 + 0.1 * sway)
    blade, width = _blade(leaf), leaf.length * leaf.width
    root, length = 1j * mix(0.08, 0.94, up), length * (0.9 + 0.15 * size)
    depth, lot = 0.45 + 0.4 * depth, 0.5 * lot + 0.5 * up
    return stalk + strokes(LEAF, blade, root, heading, length, width, -0.25 * side, depth, lot)


def _bipinnate(draw: Draw, leaf: Leaf) -> Strokes:
    """A frond whose side ribs each carry two rows of round leaflets."""
    stalk, up, side = _frond_stalk(draw, leaf.points, leaf.shoots, 0.06)
    up = 1 - (1 - up) ** 1.25
    length = np.interp(up, (0, 0.25, 0.6, 1), (14, 21, 15, 3)) / 21 * leaf.length
    length = length * draw.uniform(0.92, 1.05, len(up))
    root, heading = 1j * mix(0.1, 0.94, up), side * (1.45 - 0.4 * up - 0.6 * up**8)
    lot = 0.6 * up + 0.4 * draw.random(len(up))
    taper, blade = _outline(1, 0.2, points=leaf.points), _round(leaf.points)
    ribs = strokes(LEAF, taper, root, heading, length, 0.014, -0.35 * side, 0.3, lot)
    share = np.linspace(0.04, 0.97, leaf.count).repeat(2)
    at, onward = ribs.at(share)
    size = (0.013 + 0.105 * length[:, None]) * (1 - 0.72 * share**1.6)
    onward = onward + _sides(2 * leaf.count) * (1.15 - 0.5 * share)
    depth = 0.45 + 0.4 * share + 0.1 * draw.random(at.shape)
    broad = np.minimum(size * leaf.width, length[:, None] * 0.13 + 0.002)
    return stalk + ribs + strokes(LEAF, blade, at, onward, size, broad, 0, depth, lot[:, None])


def _strands(draw: Draw, leaf: Leaf) -> Strokes:
    """Long shoots from one root, with narrow leaves all the way along."""
    fan = -0.13 * _sides(leaf.shoots) * ((np.arange(leaf.shoots) + 1) // 2)
    lean = fan * min(1, 5 / leaf.shoots) + draw.uniform(-0.02, 0.02, leaf.shoots)
    reach = np.array([0.94, *draw.uniform(0.62, 0.85, leaf.shoots - 1)])
    twigs = strokes(TWIG, _outline(1, 0.5, points=leaf.points), 0, lean, reach, 0.0045, -1.3 * lean)
    root, heading = twigs.at(np.linspace(0.03, 1, leaf.count))
    splay, size, depth, lot = draw.random((4, *root.shape))
    turn = _sides(leaf.count) * (0.25 + 0.5 * splay)
    blade, width = _blade(leaf), leaf.length * leaf.width
    length = leaf.length * (2 + size) / 3
    return twigs + strokes(
        LEAF, blade, root, heading + turn, length, width, -0.6 * turn, depth, lot
    )


_FORMS = {
    "alternate": _alternate,
    "palmate": _palmate,
    "needles": _needles,
    "pinnate": _pinnate,
    "bipinnate": _bipinnate,
    "strands": _strands,
}


def lay_out(draw: Draw, shape: Leaf) -> Strokes:
    """One spray's twigs and leaves, less the leaves that the bottom of a card would cut."""
    spray = _FORMS[shape.form](draw, shape)
    low = (spray.spine.imag - spray.half_width).min(axis=1) < 0.025
    leaf = spray.kind == LEAF
    return spray[~(leaf & np.isin(spray.lot, spray.lot[leaf & low]))]


def blossom(draw: Draw, spray: Strokes, count: int, scale: float) -> Strokes:
    """Five-petalled flowers on some of the leaves."""
    leaves = np.flatnonzero(spray.kind == LEAF)
    count = min(count, len(leaves))
    at = spray[draw.choice(leaves, count, replace=False)].at(np.array([0.3]))[0]
    turn, size, lot = draw.random((3, count, 1))
    size, depth, shape = scale * (0.036 + 0.016 * size), 1 + lot, _round(spray.spine.shape[1])
    at = at.real + 1j * np.maximum(at.imag, 1.3 * size + 0.04)
    heading = (turn + np.arange(5)) * 2 * np.pi / 5
    petals = strokes(PETAL, shape, at, heading, size, size * 0.8, 0, depth, lot)
    return petals + strokes(STAMEN, shape, at - 0.2j * size, 0, size * 0.4, size * 0.4, 0, depth)


def snow(draw: Draw, spray: Strokes, clumps: int) -> Strokes:
    """A drift of small lumps along each twig, with frosted needles round it and green tips."""
    share = np.linspace(0.3, 0.98, clumps)
    at, heading = spray[spray.kind == TWIG].at(share)
    size, turn, lot = draw.random((3, *at.shape))
    size = (0.045 + 0.045 * size) * (1.15 - 0.45 * share)
    at = at + 0.011 * (draw.normal(size=at.shape) + 1j * draw.normal(size=at.shape))
    shape = _round(spray.spine.shape[1])
    lot = 0.5 * lot + 0.5 * share
    drifts = strokes(SNOW, shape, at, heading + turn - 0.5, size, size * 0.55, 0, 3 + lot, lot)
    needles = spray[(spray.kind == LEAF) & (spray.depth > 0.72)]
    spine = mix(needles.spine[:, :1], needles.spine, 0.8)
    frost = replace(needles, spine=spine, depth=needles.depth + 1, lot=needles.lot * 0.5)
    return replace(frost, kind=np.full_like(frost.kind, SNOW)) + drifts


def twiglets(draw: Draw, spray: Strokes) -> Strokes:
    """Fine shoots where leaves were, some white with snow, to give a bare crown an outline."""
    were = spray[(spray.kind == LEAF) & (draw.random(len(spray.kind)) < 0.45)]
    root, heading = were.at(np.zeros(1))
    length = np.abs(were.spine[:, -1:] - root) * draw.uniform(0.6, 1.05, root.shape)
    taper = _outline(1, 0.45, points=spray.spine.shape[1])
    shoots = strokes(TWIG, taper, root, heading, length, 0.05 * length, -0.3 * heading)
    white = draw.random(len(shoots.kind)) < 0.4
    snowy = shoots[white]
    kind, width = np.full_like(snowy.kind, SNOW), 2 * snowy.half_width
    return shoots[~white] + replace(snowy, kind=kind, half_width=width, depth=snowy.depth + 2)
