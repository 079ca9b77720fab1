"""Atlases of leafy sprays, fronds and strands, for every species and season."""

from dataclasses import replace
from functools import cache, partial
from typing import Annotated, TypeAlias, get_args

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.authoring.species import Species
from assetgen.authoring.species_files import SpeciesLike, load_species
from assetgen.authoring.style import Season
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import srgb, srgb_rows
from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import param
from assetgen.core.reuse import reusable
from assetgen.images.filters.bleed import bleed
from assetgen.images.packed import darken, pack, unpack
from assetgen.images.painting.composite import composite
from assetgen.images.painting.ribbons import Fragments, Ribbons
from assetgen.images.painting.strokes import Draw, Strokes
from assetgen.nature.plants.leaves import sprays, stamps
from assetgen.nature.plants.leaves.sprays import LEAF, TWIG

LeafSpecies: TypeAlias = Annotated[str, param("The name of a species")]

MIN_SIDE, MAX_SIDE = 32, 4096
# Steps along and across a stroke in the tables that shade it.
_ALONG, _ACROSS = 64, 32
_MARGIN, _THINNEST = 0.025, 0.6
_SNOW = ("#c8d6ea", "#eef2fa", "#ffffff")
_BARE_TWIG = "#554e4c"


@reusable
def leaves(
    rng: Random,
    species: SpeciesLike = "oak",
    season: Season = "summer",
    size: int = 512,
    colour: str | None = None,
    *,
    name: str = "leaves",
    image: Texture | None = None,
) -> Texture:
    """An RGBA atlas of 2x2 sprays. Each fills its cell, and grows up from the bottom centre.

    Cells suit square cards, except that pinnate and bipinnate fronds suit cards about 0.4 as wide
    as long, and strands 0.2. `colour` takes the place of the season's leaf colours. `image` is
    one leaf, stalk down, to make the sprays from. It keeps its own colours in summer.
    """
    species = load_species(species)
    if season not in get_args(Season):
        raise unknown("season", season, get_args(Season))
    require_plant_side(size)
    picture = None if image is None else stamps.trimmed(image)
    if picture is not None:
        species = species.replace(leaf=stamps.leaf_for(picture, species.leaf))
    year, twig = species.seasons, species.leaf.twig_colour
    ramp = srgb_rows(*getattr(year, season))
    if colour is not None:
        ramp = srgb(colour)[:3] * np.array([[0.8, 0.86, 0.94], [1, 1, 1], [1.2, 1.12, 1.04]])
    # By kind of stroke: twig, leaf, petal, stamen and snow.
    ramps = [srgb_rows(twig) if twig else ramp[-1:], ramp]
    ramps += [srgb_rows(*year.petals), srgb_rows(year.stamens), srgb_rows(*_SNOW)]
    if season == "winter" and not year.evergreen:
        ramps[TWIG] = mix(ramps[TWIG], srgb_rows(_BARE_TWIG), 0.65)

    words = np.zeros((size, size), "<u4")
    side = size // 2
    for cell in range(4):
        draw = rng.child(species.name).stream(cell)
        spray = _in_season(draw, species, season)
        spray = spray[np.argsort(spray.depth, kind="stable")]
        stretch = _stretch(spray, side)
        paint = partial(_painted, stretch=stretch, side=side, ramps=ramps, veins=species.leaf.veins)
        if picture is None:
            painted = paint(spray)
        else:
            recolour, blades = colour is not None or season != "summer", spray[spray.kind == LEAF]
            tints = _lit(blades.depth[:, None]) * mix(0.9, 1.08, blades.lot[:, None])
            if recolour:
                tints = unpack(_palette(blades, ramps)[_ALONG // 2 :: _ALONG].copy())[:, :3] / 290
            twigs, frames = unpack(paint(spray[spray.kind == TWIG])), _frames(blades, stretch, side)
            leafy = stamps.stamp(twigs, picture, frames, tints, recolour=recolour)
            painted = pack(stamps.laid_over(leafy, unpack(paint(spray[spray.kind > LEAF]))))
        top, left = (each * (size - side) for each in divmod(cell, 2))
        words[top : top + side, left : left + side] = painted
    return Texture(bleed(unpack(words)), name=name, imported=bool(image and image.imported))


def require_plant_side(size: int) -> None:
    if not MIN_SIDE <= size <= MAX_SIDE:
        raise AssetgenError(
            f"The side of a plant's texture must be {MIN_SIDE} to {MAX_SIDE} pixels, not {size}."
        )


def _in_season(draw: Draw, species: Species, season: Season) -> Strokes:
    spray, year = sprays.lay_out(draw, species.leaf), species.seasons
    if season == "spring" and year.blossom:
        flowers = sprays.blossom(draw, spray, year.blossom, year.flower_size)
        return spray[(spray.kind != LEAF) | (spray.lot * 97 % 1 < year.spring_leaves)] + flowers
    if season != "winter":
        return spray
    if not year.evergreen:
        # Thin stalks would fade with distance and leave their tips afloat.
        stout = np.where(spray.kind == TWIG, 2, 1).astype(np.float32)[:, None]
        spray = replace(spray, half_width=spray.half_width * stout) + sprays.twiglets(draw, spray)
    kept = 1 if year.evergreen else year.dry_leaves
    spray = spray[(spray.kind != LEAF) | (draw.random(len(spray.kind)) < kept)]
    return spray + sprays.snow(draw, spray, year.snow) if year.snow else spray


def _tangents(spray: Strokes) -> Array:
    steps = np.gradient(spray.spine, axis=1)
    return steps / np.abs(steps)


def _stretch(spray: Strokes, side: int) -> tuple[float, float]:
    """The pixels to a unit, across and up, at which a spray fills a cell."""
    out = 1j * _tangents(spray) * spray.half_width
    edges = spray.spine + out * np.array([-1, 1])[:, None, None]
    room = max(_MARGIN * side, 2.0)
    return (side / 2 - room) / np.abs(edges.real).max(), (side - 1 - room) / edges.imag.max()


def _in_pixels(points: Array, stretch: tuple[float, float], side: int) -> Array:
    # The root stops a pixel short, or filtering would draw it on the cell below.
    x, y = side / 2 + points.real * stretch[0], side - 1 - points.imag * stretch[1]
    return np.stack([x, y], axis=-1)


def _painted(
    spray: Strokes, stretch: tuple[float, float], side: int, ramps: list[Array], veins: int
) -> Array:
    """One cell, as packed words."""
    if not len(spray.kind):
        return np.zeros((side, side), "<u4")
    tangent, (wide, tall) = _tangents(spray), stretch
    half_width = spray.half_width * wide * tall / np.hypot(tangent.real * wide, tangent.imag * tall)
    # Strokes under a pixel wide would fall below the alpha clip.
    half_width *= np.maximum(1, _THINNEST / half_width.max(axis=1, keepdims=True))
    ribbons = Ribbons(_in_pixels(spray.spine, stretch, side), half_width, side)
    return composite(ribbons, partial(_shade, _palette(spray, ramps), spray.kind, _patterns(veins)))


def _frames(blades: Strokes, stretch: tuple[float, float], side: int) -> Array:
    """Where each leaf's picture goes, for `stamps.stamp`."""
    stalk, tip = blades.spine[:, 0], blades.spine[:, -1]
    across = -2j * (tip - stalk) / np.abs(tip - stalk) * blades.half_width.max(axis=1)
    frames = _in_pixels(np.stack([stalk, tip, stalk + across], axis=1), stretch, side)
    frames[:, 1:] -= frames[:, :1]
    return frames


def _lit(depth: Array) -> Array:
    """Factors on the colour of leaves, of which those behind are darker and cooler."""
    return mix(np.array([0.62, 0.7, 0.76]), 1.03, depth.clip(0, 1) ** 0.8).astype(np.float32)


def _palette(spray: Strokes, ramps: list[Array]) -> Array:
    """Packed colours, `_ALONG` for each stroke."""
    t = np.linspace(0, 1, _ALONG, dtype=np.float32)
    rgba = np.zeros((len(spray.kind), _ALONG, 4), np.uint8)
    for kind, ramp in enumerate(ramps):
        these = spray.kind == kind
        stops, steps = np.linspace(0, 1, len(ramp)), np.linspace(0, 1, 256)
        table = np.stack([np.interp(steps, stops, each) for each in ramp.T], 1, dtype=np.float32)
        along = (0.75 * spray.lot[these, None] + 0.25 * t) * 255
        colour = table.take(along.astype(np.intp), axis=0) * 280
        if kind == LEAF:
            colour *= _lit(spray.depth[these, None, None])
        rgba[these, :, :3] = np.minimum(colour, 255)
    return pack(rgba).ravel()


@cache
def _patterns(veins: int) -> Array:
    """Brightness in 256ths, by kind of stroke, step along it and step across it."""
    t, u = np.meshgrid(np.linspace(0, 1, _ALONG), np.linspace(-1, 1, _ACROSS), indexing="ij")
    out = np.abs(u)
    leaf = 0.8 + 0.09 * smoothstep(-0.1, 0.1, u) + 0.04 * np.sin(np.pi * out) - 0.04 * out**4
    leaf *= 0.88 + 0.12 * smoothstep(0, 0.5, t)
    ribs = smoothstep(0.7, 1, np.cos(2 * np.pi * veins * (t - 0.2 * out))) * (1 - 0.6 * out)
    leaf = mix(leaf, 1, np.maximum(smoothstep(0.15, 0.03, out) * 0.9, 0.5 * ribs * (veins > 0)))
    table = np.stack([leaf, leaf, 0.84 + 0.16 * t, 1 - 0.1 * out, 1 - 0.07 * out**2 * (1 - t)])
    table[TWIG] = 1 - 0.3 * (u - 0.3) ** 2 / 1.69
    return (table * 256).astype(np.uint32).ravel()


def _shade(palette: Array, kinds: Array, patterns: Array, fragments: Fragments) -> Array:
    step = (fragments.along * _ALONG).astype(np.intp)
    across = (fragments.across() * (_ACROSS - 0.01)).astype(np.intp)
    row = kinds.take(step // _ALONG, mode="clip") * _ALONG + step % _ALONG
    return darken(palette.take(step, mode="clip"), patterns.take(row * _ACROSS + across))
