"""Each kind of ground as a height, in tiles, and a tone from -1 (shade) to 1 (highlight)."""

from dataclasses import dataclass

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, bands, mix, smoothstep
from assetgen.images.painting.plates import Plates, plates
from assetgen.images.painting.shapes import blurred, doubled, relief, ripples, scatter, swell


@dataclass(frozen=True)
class SurfacePattern:
    """One tile of a ground texture before it is coloured."""

    height: Array
    tone: Array
    accent: Array
    """0..1: how much of the kind's second colour shows."""


def rock(rng: Random, size: int) -> SurfacePattern:
    """Tilted plates with chiselled faces and flaking ledges, parted here and there by cracks."""
    big, small = _rock_plates(rng, size)
    opening, layers = swell(rng, "opening", size, 3, 2), swell(rng, "layers", size, 4, 5)
    height, tone = swell(rng, "grain", size, 40), swell(rng, "stains", size, 3, 6)
    pits = scatter(rng.child("pits"), size, 70, (0.003, 0.011), _stone)[0]
    accent = swell(rng, "rust", size, 3, 5)
    for rows in bands(size, size * 4):
        opened = smoothstep(-0.25, 0.45, opening[rows])
        face_height, face_tone = _faces(big[rows], small[rows], opened, layers[rows])
        height[rows] = height[rows] * 0.0005 - pits[rows] * 0.3 + face_height
        tone[rows] = tone[rows] * 0.22 + face_tone
        accent[rows] = smoothstep(0, 0.8, accent[rows] + big.level[rows] * 0.2)
    del big, small, opening, layers, pits
    tone += relief(height, 0.006) * 0.27
    return SurfacePattern(height, tone, accent)


def _rock_plates(rng: Random, size: int) -> tuple[Plates, Plates]:
    # The kinks are blurred, so a large tile needs only half as many pixels along each side.
    coarse = size // 2 if size >= 512 and size % 2 == 0 else size
    kinks = plates(rng.child("kinks"), 9, 9, _warp(rng, coarse, 0.004))
    jog = blurred(kinks.slope, 0.004) * 0.22
    jog = doubled(jog) if coarse < size else jog
    across, down = _warp(rng.child("bends"), size, 0.02)
    big = plates(rng.child("big"), 3, 5, (across + jog, down - jog))
    across -= jog
    across += big.level
    down += big.slope * 0.5
    return big, plates(rng.child("small"), 7, 12, (across, down))


def _faces(big: Plates, small: Plates, opening: Array, layers: Array) -> tuple[Array, Array]:
    """The height and tone that the plates give a rock."""
    crack = (1 - smoothstep(0, 1, big.rim / (0.001 + 0.006 * opening))) * opening**0.5
    shoulder = (big.rim / (0.022 + 0.014 * small.level)).clip(0, 1)
    layers = layers * 1.6 + big.level * 3 + small.slope * 5
    ledges = np.floor(layers) + smoothstep(0.86, 1, layers - np.floor(layers)) - big.level * 3
    faces = (big.slope * 0.2 + ledges * 0.0022) * shoulder
    faces += small.slope * 0.13 * (small.rim / 0.014).clip(0, 1) * shoulder
    height = faces + (shoulder - 1) * 0.007 * opening - crack * 0.003
    return height, (big.level * 0.13 + small.level * 0.07) * shoulder - crack * 0.5


def moss(rng: Random, size: int) -> SurfacePattern:
    """Cushions of tiny leafy stars, with paler shoots on top."""
    cushions, age = scatter(rng.child("cushions"), size, 260, (0.04, 0.095), _dome)
    cushions = blurred(cushions, 0.005)
    stars, shade = scatter(rng.child("stars"), size, 5200, (0.009, 0.019), _star, pile=1.2)
    shoots, _ = scatter(rng.child("shoots"), size, 160, (0.006, 0.013), _star)
    crown = relief(cushions, 0.03)
    young = smoothstep(0, 0.002, shoots) * smoothstep(-0.2, 0.4, crown)
    tone = crown * 0.42 + relief(stars, 0.012) * 0.3 + (shade - 0.5) * 0.16 + young * 0.6
    patches = swell(rng, "patches", size, 3) + blurred(age, 0.01) - 0.5
    height = cushions * 0.34 + blurred(stars, 0.001) * 0.075 + shoots * 0.15
    return SurfacePattern(height, tone, smoothstep(-0.1, 0.9, patches))


def snow(rng: Random, size: int) -> SurfacePattern:
    """Soft drifts with crests that the wind has cut, a few clumps, and glints."""
    phase, strength = ripples(rng, size, 4, 0.9)
    phase = (phase + swell(rng, "scallops", size, 5, 2) * 0.16) % 1
    scoured = smoothstep(-0.6, 0.4, swell(rng, "scoured", size, 2, 2))
    drifts = (
        _dune(phase, 0.7) * strength * scoured * 0.022 + swell(rng, "banks", size, 3, 2) * 0.022
    )
    clumps, _ = scatter(rng.child("clumps"), size, 110, (0.005, 0.022), _dome)
    glints, _ = scatter(rng.child("glints"), size, 900, (0.0012, 0.003), _dome)
    crust = swell(rng, "crust", size, 48)
    height = drifts + blurred(clumps, 0.004) * 0.45 * (1 - scoured) + crust * 0.0006
    tone = relief(height, 0.035) * 0.55 + crust * 0.08 + smoothstep(0, 0.001, glints) * 0.7
    return SurfacePattern(height, tone, smoothstep(0, 1, swell(rng, "ice", size, 3)))


def sand(rng: Random, size: int) -> SurfacePattern:
    """Wind ripples that fork, steeper in the lee, with grit lying in their troughs."""
    phase, strength = ripples(rng, size, 10, 1.15)
    phase = (phase + swell(rng, "wobble", size, 9, 2) * 0.1) % 1
    crests = _dune(phase, 0.7) * strength * (0.75 + 0.45 * swell(rng, "calm", size, 2, 2))
    grit, shade = scatter(rng.child("grit"), size, 420, (0.0015, 0.005), _stone)
    grit *= smoothstep(0.1, -0.2, crests)
    grains = swell(rng, "grains", size, 96, 2)
    banks = swell(rng, "banks", size, 2)
    height = crests * 0.011 + banks * 0.012 + grit * 0.7 + grains * 0.0003
    specks = smoothstep(0, 0.0006, grit)
    tone = crests * 0.55 + relief(crests, 0.008) * 0.12 + banks * 0.15 + grains * 0.16
    return SurfacePattern(height, tone + specks * (shade * 1.6 - 0.7), specks * 0.7)


def soil(rng: Random, size: int) -> SurfacePattern:
    """Trodden earth with crumbling clods, half-buried stones and bits of straw."""
    loose = smoothstep(-0.35, 0.45, swell(rng, "loose", size, 3))
    clods, damp = scatter(rng.child("clods"), size, 420, (0.016, 0.05), _stone)
    crumbs, _ = scatter(rng.child("crumbs"), size, 1300, (0.003, 0.011), _stone)
    crust = plates(rng.child("crust"), 8, 8, _warp(rng, size, 0.018))
    crack = smoothstep(0.005, 0, crust.rim) * (1 - loose) ** 2
    earth = blurred(clods, 0.002) * (0.08 + 0.36 * loose) + crumbs * (0.1 + 0.5 * loose)
    earth += swell(rng, "lumps", size, 5, 6) * 0.007 - crack * 0.002
    stones, shade = scatter(rng.child("stones"), size, 46, (0.009, 0.04), _stone)
    straw, _ = scatter(rng.child("straw"), size, 34, (0.018, 0.04), _straw)
    stony = smoothstep(0, 0.0012, stones)
    strewn = smoothstep(0, 0.0006, straw) * (1 - stony)
    height = mix(earth + straw, blurred(earth, 0.015) + 0.002 + stones * 0.8, stony)
    tone = relief(height, 0.012) * 0.42 - loose * 0.25 + (damp - 0.5) * 0.14 * loose + 0.1
    tone += stony * (shade - 0.6) * 0.5 + strewn * 0.9 - crack * 0.25
    return SurfacePattern(height, tone - blurred(stony, 0.005) * (1 - stony) * 0.7, stony)


def grass(rng: Random, size: int) -> SurfacePattern:
    """Short turf: tufts of blades with pale tips, over dark thatch, and patches of clover."""
    tussocks = swell(rng, "tussocks", size, 9, 2)
    tufts, age = scatter(rng.child("tufts"), size, 2300, (0.016, 0.032), _tuft, pile=0.5)
    blades, shade = scatter(rng.child("blades"), size, 5000, (0.009, 0.016), _blade, pile=0.9)
    clover, _ = scatter(rng.child("clover"), size, 700, (0.005, 0.009), _trefoil, pile=0.6)
    clover = (clover > 0) * (0.016 + clover * 0.6) * (swell(rng, "clover", size, 4, 1) > 0.3)
    top = np.maximum(np.maximum(tufts, blades), clover)
    own = np.where(top == tufts, age, shade) * (top > clover)
    tone = np.minimum(top / 0.026, 1) * 1.1 - 0.55 + (own - 0.5) * 0.2 + tussocks * 0.2
    height = blurred(top, 0.001) * 0.17 + blurred(top, 0.01) * 0.4 + tussocks * 0.007
    return SurfacePattern(height, tone, smoothstep(0.55, 1, own + tussocks * 0.2))


def forest_floor(rng: Random, size: int) -> SurfacePattern:
    """Fallen leaves, needles and twigs on dark earth, with moss between them."""
    leaves, age = scatter(rng.child("leaves"), size, 1500, (0.016, 0.034), _leaf, pile=0.5)
    needles, _ = scatter(rng.child("needles"), size, 1500, (0.01, 0.02), _straw, pile=0.3)
    twigs, _ = scatter(rng.child("twigs"), size, 22, (0.04, 0.09), _twig)
    twigs = (twigs > 0) * (0.02 + twigs * 2)
    top = np.maximum(np.maximum(leaves, needles), twigs)
    is_leaf = (top == leaves) & (top > 0)
    tone = np.where(is_leaf, age * 0.9 - 0.3, np.minimum(top * 90, 0.4) - 0.6)
    tone += relief(top, 0.006) * 0.32
    moss = smoothstep(0, 0.5, swell(rng, "moss", size, 4))
    height = blurred(top, 0.001) * 0.3 + swell(rng, "mounds", size, 5, 2) * 0.008
    return SurfacePattern(height, tone, np.where(is_leaf, age * 7 % 1 > 0.85, moss))


def gravel(rng: Random, size: int) -> SurfacePattern:
    """Worn pebbles of three sizes, the larger lying on the smaller."""
    height, shade = scatter(rng.child("grit"), size, 5000, (0.005, 0.012), _stone, pile=0.3)
    for name, count, radii in (("pebbles", 900, (0.014, 0.032)), ("stones", 36, (0.035, 0.07))):
        stones, own = scatter(rng.child(name), size, count, radii, _stone, pile=0.12)
        stones += (stones > 0) * np.float32(0.002)
        height, shade = np.maximum(height, stones), np.where(stones > height, own, shade)
    tone = (
        relief(height, 0.012) * 0.42 + (shade - 0.5) * 0.55 + swell(rng, "dust", size, 60, 2) * 0.1
    )
    return SurfacePattern(height * 0.7, tone, smoothstep(0.3, 0.9, shade * 5 % 1))


def mud(rng: Random, size: int) -> SurfacePattern:
    """Churned wet earth, dark and level where it pools, and cracking where it dries."""
    lumps = swell(rng, "lumps", size, 6, 5)
    wet = smoothstep(-0.08, -0.22, lumps)
    crust = plates(rng.child("crust"), 12, 12, _warp(rng, size, 0.014))
    crack = smoothstep(0.005, 0, crust.rim) * smoothstep(0.05, 0.4, lumps)
    stones, _ = scatter(rng.child("stones"), size, 160, (0.004, 0.018), _stone)
    height = np.maximum(lumps, -0.2) * 0.014 - crack * 0.002 + stones * 0.6
    tone = lumps * 0.55 + relief(height, 0.01) * 0.22 - crack * 0.35 + stones * 50
    return SurfacePattern(height, tone, wet)


def _warp(rng: Random, size: int, reach: float) -> tuple[Array, Array]:
    across, down = swell(rng, "across", size, 5, 4), swell(rng, "down", size, 5, 4)
    across *= reach
    down *= reach
    return across, down


def _dune(phase: Array, crest: float) -> Array:
    """A ripple's profile in -0.5..0.5: a long rise to a sharp crest, then a short fall."""
    rise = np.minimum(phase / crest, (1 - phase) / (1 - crest))
    return rise * rise * (2 - rise) - 0.5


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
    return 0.04 * (1 - x**8) - np.abs(y - 0.06 * np.sin(x * 4 + number * 20))


def _straw(x: Array, y: Array, number: Array) -> Array:
    return 0.075 * (1 - x**4) - np.abs(y - (number - 0.5) * 0.6 * x * x)
