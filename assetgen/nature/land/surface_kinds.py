"""Each kind of ground as a height, in tiles, and a tone from -1 (shade) to 1 (highlight).

A kind yields its tile one of `strips(size)` at a time, and holds whole only what it must blur.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.images.filters.blur import blurred, doubled, relief
from assetgen.images.painting.plates import Plates, Voronoi
from assetgen.images.painting.shapes import Ripples, Swell, numbers_in, scatter, strips


@dataclass(frozen=True)
class Strip:
    """Some rows of a ground texture before it is coloured."""

    height: Array
    tone: Array
    accent: Array
    """0..1: how much of the kind's second colour shows."""


def rock(rng: Random, size: int) -> Iterator[Strip]:
    """Tilted plates with chiselled faces and flaking ledges, parted here and there by cracks."""
    opening, layers = Swell(rng, "opening", size, 3, 2), Swell(rng, "layers", size, 4, 5, 1.6)
    grain, stains = Swell(rng, "grain", size, 40, 3, 0.0005), Swell(rng, "stains", size, 3, 6, 0.22)
    rust = Swell(rng, "rust", size, 3, 5)
    pits = scatter(rng.child("pits"), size, 70, (0.003, 0.011), _stone)
    height, tone, accent = _tiles(3, size)
    for rows, big, small in _rock_plates(rng, size):
        opened = smoothstep(-0.25, 0.45, opening[rows])
        face_height, face_tone = _faces(big, small, opened, layers[rows])
        height[rows] = grain[rows] - pits[rows] * 0.3 + face_height
        tone[rows] = stains[rows] + face_tone
        accent[rows] = smoothstep(0, 0.8, rust[rows] + big.level * 0.2)
    del pits
    ridges = relief(height, 0.006)
    for rows in strips(size):
        yield Strip(height[rows], tone[rows] + ridges[rows] * 0.27, accent[rows])


def _rock_plates(rng: Random, size: int) -> Iterator[tuple[slice, Plates, Plates]]:
    # The kinks are blurred, so a large tile needs only half as many pixels along each side.
    coarse = size // 2 if size >= 512 and size % 2 == 0 else size
    kinks, (jog,) = _Cracks(rng, "kinks", coarse, 9, 0.004), _tiles(1, coarse)
    for rows in strips(coarse):
        jog[rows] = kinks[rows].slope * 0.22
    jog = blurred(jog, 0.004)
    jog = doubled(jog) if coarse < size else jog
    warp = _warp(rng.child("bends"), size, 0.02)
    large, lesser = Voronoi(rng.child("big"), 3, 5, size), Voronoi(rng.child("small"), 7, 12, size)
    for rows in strips(size):
        across, down = (each[rows] for each in warp)
        big = large.at(rows, across + jog[rows], down - jog[rows])
        yield rows, big, lesser.at(rows, across - jog[rows] + big.level, down + big.slope * 0.5)


def _faces(big: Plates, small: Plates, opening: Array, layers: Array) -> tuple[Array, Array]:
    """The height and tone that the plates give a rock."""
    crack = smoothstep(1, 0, big.rim / (0.001 + 0.006 * opening)) * np.sqrt(opening)
    shoulder = (big.rim / (0.022 + 0.014 * small.level)).clip(0, 1)
    layers = layers + big.level * 3 + small.slope * 5
    below = np.floor(layers)
    ledges = below + smoothstep(0.86, 1, layers - below) - big.level * 3
    faces = big.slope * 0.2 + ledges * 0.0022
    faces += small.slope * (small.rim * (0.13 / 0.014)).clip(0, 0.13)
    height = faces * shoulder + (shoulder - 1) * 0.007 * opening - crack * 0.003
    return height, (big.level * 0.13 + small.level * 0.07) * shoulder - crack * 0.5


def moss(rng: Random, size: int) -> Iterator[Strip]:
    """Cushions of tiny leafy stars, with paler shoots on top."""
    cushions = scatter(rng.child("cushions"), size, 260, (0.04, 0.095), _dome)
    age, cushions = blurred(numbers_in(cushions), 0.01), blurred(cushions, 0.005)
    stars = scatter(rng.child("stars"), size, 5200, (0.009, 0.019), _star, pile=1.2)
    shoots = scatter(rng.child("shoots"), size, 160, (0.006, 0.013), _star)
    crown, tips, leaves = relief(cushions, 0.03), relief(stars, 0.012), blurred(stars, 0.001)
    patches = Swell(rng, "patches", size, 3)
    for rows in strips(size):
        young = smoothstep(0, 0.002, shoots[rows]) * smoothstep(-0.2, 0.4, crown[rows])
        tone = crown[rows] * 0.42 + tips[rows] * 0.3 + young * 0.6
        tone += (numbers_in(stars[rows]) - 0.5) * 0.16
        height = cushions[rows] * 0.34 + leaves[rows] * 0.075 + shoots[rows] * 0.15
        yield Strip(height, tone, smoothstep(0.4, 1.4, patches[rows] + age[rows]))


def snow(rng: Random, size: int) -> Iterator[Strip]:
    """Soft drifts with crests that the wind has cut, a few clumps, and glints."""
    ripples, scallops = Ripples(rng, size, 4, 0.9), Swell(rng, "scallops", size, 5, 2, 0.16)
    wind, banks = Swell(rng, "scoured", size, 2, 2), Swell(rng, "banks", size, 3, 2, 0.022)
    clumps = blurred(scatter(rng.child("clumps"), size, 110, (0.005, 0.022), _dome), 0.004)
    crust, (height, tone) = Swell(rng, "crust", size, 48, reach=0.08), _tiles(2, size)
    for rows in strips(size):
        tone[rows] = crust[rows]
        drifts = _dunes(*ripples[rows], scallops[rows]) * 0.022
        lying = mix(clumps[rows] * 0.45, drifts, smoothstep(-0.6, 0.4, wind[rows]))
        height[rows] = lying + banks[rows] + tone[rows] * 0.0075
    del clumps
    glints = scatter(rng.child("glints"), size, 900, (0.0012, 0.003), _dome)
    ridges, ice = relief(height, 0.035), Swell(rng, "ice", size, 3)
    for rows in strips(size):
        light = ridges[rows] * 0.55 + smoothstep(0, 0.001, glints[rows]) * 0.7
        yield Strip(height[rows], tone[rows] + light, smoothstep(0, 1, ice[rows]))


def sand(rng: Random, size: int) -> Iterator[Strip]:
    """Wind ripples that fork, steeper in the lee, with grit lying in their troughs."""
    ripples, wobble = Ripples(rng, size, 10, 1.15), Swell(rng, "wobble", size, 9, 2, 0.1)
    calm, (dunes,) = Swell(rng, "calm", size, 2, 2, 0.45), _tiles(1, size)
    for rows in strips(size):
        dunes[rows] = _dunes(*ripples[rows], wobble[rows]) * (0.75 + calm[rows])
    stones = scatter(rng.child("grit"), size, 420, (0.0015, 0.005), _stone)
    fine, broad = Swell(rng, "grains", size, 96, 2, 0.16), Swell(rng, "banks", size, 2, 3, 0.15)
    ridges = relief(dunes, 0.008)
    for rows in strips(size):
        crests, grains, banks = dunes[rows], fine[rows], broad[rows]
        height = crests * 0.011 + banks * 0.08 + grains * 0.0019
        tone = crests * 0.55 + ridges[rows] * 0.12 + banks + grains
        # Grit covers a hundredth of the ground.
        few, accent = np.divmod(np.flatnonzero(stones[rows] > 0), size), np.zeros_like(tone)
        grit = stones[rows][few] * smoothstep(0.1, -0.2, crests[few])
        specks = smoothstep(0, 0.0006, grit)
        height[few] += grit * 0.7
        tone[few] += specks * (numbers_in(stones[rows][few]) * 1.6 - 0.7)
        accent[few] = specks * 0.7
        yield Strip(height, tone, accent)


def soil(rng: Random, size: int) -> Iterator[Strip]:
    """Trodden earth with crumbling clods, half-buried stones and bits of straw."""
    earth, tone = _earth(rng, size)
    stones = scatter(rng.child("stones"), size, 46, (0.009, 0.04), _stone)
    straw = scatter(rng.child("straw"), size, 34, (0.018, 0.04), _straw)
    height, (stony,) = blurred(earth, 0.015), _tiles(1, size)
    for rows in strips(size):
        stony[rows] = stone = smoothstep(0, 0.0012, stones[rows])
        bedded = height[rows] + 0.002 + stones[rows] * 0.8
        height[rows] = mix(earth[rows] + straw[rows], bedded, stone)
        strewn = smoothstep(0, 0.0006, straw[rows]) * 0.9
        tone[rows] += mix(strewn, (numbers_in(stones[rows]) - 0.6) * 0.5, stone)
    del earth, stones, straw
    ridges, shadow = relief(height, 0.012), blurred(stony, 0.005)
    for rows in strips(size):
        light = ridges[rows] * 0.42 - shadow[rows] * (1 - stony[rows]) * 0.7
        yield Strip(height[rows], tone[rows] + light, stony[rows])


def _earth(rng: Random, size: int) -> list[Array]:
    """The height and tone of soil without what lies on it."""
    dug, lumps = Swell(rng, "loose", size, 3), Swell(rng, "lumps", size, 5, 6, 0.007)
    clods = scatter(rng.child("clods"), size, 420, (0.016, 0.05), _stone)
    crumbs = scatter(rng.child("crumbs"), size, 1300, (0.003, 0.011), _stone)
    worn, crust = blurred(clods, 0.002), _Cracks(rng, "crust", size, 8, 0.018)
    height, tone = _tiles(2, size)
    for rows in strips(size):
        loose = smoothstep(-0.35, 0.45, dug[rows])
        crack = smoothstep(0.005, 0, crust[rows].rim) * (1 - loose) ** 2
        broken = worn[rows] * (0.08 + 0.36 * loose) + crumbs[rows] * (0.1 + 0.5 * loose)
        height[rows] = broken + lumps[rows] - crack * 0.002
        tone[rows] = (numbers_in(clods[rows]) * 0.14 - 0.32) * loose + 0.1 - crack * 0.25
    return [height, tone]


def grass(rng: Random, size: int) -> Iterator[Strip]:
    """Short turf: tufts of blades with pale tips, over dark thatch, and patches of clover."""
    mounds, patches = Swell(rng, "tussocks", size, 9, 2), Swell(rng, "clover", size, 4, 1)
    top = scatter(rng.child("tufts"), size, 2300, (0.016, 0.032), _tuft, pile=0.5)
    blades = scatter(rng.child("blades"), size, 5000, (0.009, 0.016), _blade, pile=0.9)
    trefoils = scatter(rng.child("clover"), size, 700, (0.005, 0.009), _trefoil, pile=0.6)
    (age,) = _tiles(1, size)
    for rows in strips(size):
        turf = np.maximum(top[rows], blades[rows])
        clover = (0.016 + trefoils[rows] * 0.6) * ((trefoils[rows] > 0) & (patches[rows] > 0.3))
        top[rows], age[rows] = np.maximum(turf, clover), numbers_in(turf) * (turf > clover)
    del blades, trefoils
    fine, broad = blurred(top, 0.001), blurred(top, 0.01)
    for rows in strips(size):
        tussocks = mounds[rows]
        tone = (top[rows] / 0.026).clip(0, 1) * 1.1 - 0.65 + (age[rows] + tussocks) * 0.2
        height = fine[rows] * 0.17 + broad[rows] * 0.4 + tussocks * 0.007
        yield Strip(height, tone, smoothstep(0.55, 1, age[rows] + tussocks * 0.2))


def forest_floor(rng: Random, size: int) -> Iterator[Strip]:
    """Fallen leaves, needles and twigs on dark earth, with moss between them."""
    leaves = scatter(rng.child("leaves"), size, 1500, (0.016, 0.034), _leaf, pile=0.5)
    top = scatter(rng.child("needles"), size, 1500, (0.01, 0.02), _straw, pile=0.3)
    twigs = scatter(rng.child("twigs"), size, 22, (0.04, 0.09), _twig)
    for rows in strips(size):
        fallen = (twigs[rows] > 0) * (0.02 + twigs[rows] * 2)
        top[rows] = np.maximum(np.maximum(leaves[rows], top[rows]), fallen)
    del twigs
    ridges, litter = relief(top, 0.006), blurred(top, 0.001)
    moss, mounds = Swell(rng, "moss", size, 4), Swell(rng, "mounds", size, 5, 2, 0.008)
    for rows in strips(size):
        is_leaf, age = (top[rows] == leaves[rows]) & (top[rows] > 0), numbers_in(leaves[rows])
        tone = mix((top[rows] * 90).clip(0, 0.4) - 0.6, age * 0.9 - 0.3, is_leaf)
        accent = mix(smoothstep(0, 0.5, moss[rows]), _fraction(age * 7) > 0.85, is_leaf)
        yield Strip(litter[rows] * 0.3 + mounds[rows], tone + ridges[rows] * 0.32, accent)


def gravel(rng: Random, size: int) -> Iterator[Strip]:
    """Worn pebbles of three sizes, the larger lying on the smaller."""
    height = scatter(rng.child("grit"), size, 5000, (0.005, 0.012), _stone, pile=0.3)
    shade = numbers_in(height)
    for name, count, radii in (("pebbles", 900, (0.014, 0.032)), ("stones", 36, (0.035, 0.07))):
        stones = scatter(rng.child(name), size, count, radii, _stone, pile=0.12)
        for rows in strips(size):
            lifted = stones[rows] + (stones[rows] > 0) * np.float32(0.002)
            np.copyto(shade[rows], numbers_in(stones[rows]), where=lifted > height[rows])
            np.maximum(height[rows], lifted, out=height[rows])
    ridges, dust = relief(height, 0.012), Swell(rng, "dust", size, 60, 2, 0.1)
    for rows in strips(size):
        tone = ridges[rows] * 0.42 + (shade[rows] - 0.5) * 0.55 + dust[rows]
        yield Strip(height[rows] * 0.7, tone, smoothstep(0.3, 0.9, _fraction(shade[rows] * 5)))


def mud(rng: Random, size: int) -> Iterator[Strip]:
    """Churned wet earth, dark and level where it pools, and cracking where it dries."""
    churned, crust = Swell(rng, "lumps", size, 6, 5), _Cracks(rng, "crust", size, 12, 0.014)
    stones = scatter(rng.child("stones"), size, 160, (0.004, 0.018), _stone)
    height, tone, wet = _tiles(3, size)
    for rows in strips(size):
        lumps = churned[rows]
        crack = smoothstep(0.005, 0, crust[rows].rim) * smoothstep(0.05, 0.4, lumps)
        height[rows] = lumps.clip(-0.2, np.inf) * 0.014 - crack * 0.002 + stones[rows] * 0.6
        tone[rows] = lumps * 0.55 - crack * 0.35 + stones[rows] * 50
        wet[rows] = smoothstep(-0.08, -0.22, lumps)
    ridges = relief(height, 0.01)
    for rows in strips(size):
        yield Strip(height[rows], tone[rows] + ridges[rows] * 0.22, wet[rows])


class _Cracks:
    """Plates whose edges wander by `reach`."""

    def __init__(self, rng: Random, name: str, size: int, count: int, reach: float) -> None:
        self._cells, self._warp = (
            Voronoi(rng.child(name), count, count, size),
            _warp(rng, size, reach),
        )

    def __getitem__(self, rows: slice) -> Plates:
        return self._cells.at(rows, *(each[rows] for each in self._warp))


def _warp(rng: Random, size: int, reach: float) -> list[Swell]:
    return [Swell(rng, name, size, 5, 4, reach) for name in ("across", "down")]


def _tiles(count: int, size: int) -> list[Array]:
    return [np.empty((size, size), np.float32) for _ in range(count)]


def _fraction(values: Array) -> Array:
    """`values % 1`, many times as fast."""
    return values - np.floor(values)


def _dunes(phase: Array, strength: Array, wobble: Array) -> Array:
    """Ripples in -0.5..0.5, each with a long rise to a sharp crest, then a short fall."""
    phase = _fraction(phase + wobble)
    rise = np.minimum(phase / 0.7, (1 - phase) / 0.3)
    return (rise * rise * (2 - rise) - 0.5) * strength


def _dome(x: Array, y: Array, number: Array) -> Array:
    return (1 - x * x - y * y * (1 + number * 0.6)) * 0.7


def _star(x: Array, y: Array, number: Array) -> Array:
    leaves = np.cos(np.arctan2(y, x) * np.floor(5 + 3 * number))
    return 1 - np.sqrt(x * x + y * y) / (0.72 + 0.28 * leaves)


def _stone(x: Array, y: Array, number: Array) -> Array:
    """A dome with uneven flat sides and a slanting top."""
    y = y * (1 + 0.5 * number)
    height = np.minimum((1 - x * x - y * y) * 1.2, 0.42 + 0.16 * x)
    for side in range(1, 6):
        angle = side * 1.257 + 0.45 * np.sin(number * 40 * side)
        height = np.minimum(height, (0.74 - x * np.cos(angle) - y * np.sin(angle)) * 1.1)
    return height


def _blade(x: Array, y: Array, number: Array) -> Array:
    """Rises from its root to a pointed tip."""
    inside = 0.13 * (1 - x) * (x > -0.9) - np.abs(y - (number - 0.5) * 0.7 * x * x)
    return np.minimum(inside * 14, 0.55 + 0.4 * x)


def _tuft(x: Array, y: Array, number: Array) -> Array:
    """A fan of curved blades from one root."""
    x = x + 0.7
    reach = np.sqrt(x * x + y * y)
    place = np.arctan2(y, x) * 3.6 + (number - 0.5) * 3 * reach
    blade = np.rint(place)
    along = reach / (1.2 + 0.35 * np.sin(blade * 2.4 + number * 50))
    inside = 0.085 * (1 - along * along) - np.abs(place - blade) * reach / 3.6
    return np.minimum(inside * 22, 0.15 + 0.6 * along) * (np.abs(blade) < 2)


def _trefoil(x: Array, y: Array, number: Array) -> Array:
    lobes = 0.35 + 0.65 * np.sqrt(np.abs(np.cos(np.arctan2(y, x) * 1.5)))
    return np.minimum((lobes - np.sqrt(x * x + y * y)) * 2, 0.5)


def _leaf(x: Array, y: Array, number: Array) -> Array:
    """Pointed, and folded along its midrib."""
    inside = (0.4 + 0.15 * number) * (1 - x * x) * (1 - 0.3 * x) - np.abs(y)
    return np.minimum(inside * 5, 0.1 + 0.3 * np.abs(y) + 0.06 * x)


def _twig(x: Array, y: Array, number: Array) -> Array:
    return 0.04 * (1 - np.square(np.square(x * x))) - np.abs(y - 0.06 * np.sin(x * 4 + number * 20))


def _straw(x: Array, y: Array, number: Array) -> Array:
    return 0.075 * (1 - np.square(x * x)) - np.abs(y - (number - 0.5) * 0.6 * x * x)
