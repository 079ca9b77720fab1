"""Tileable colour and normal maps of bark. The trunk runs up the image."""

from typing import Annotated, TypeAlias

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.authoring.species import Bark
from assetgen.authoring.species_files import SpeciesLike, load_species
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import srgb, srgb_rows
from assetgen.core.parameters import param
from assetgen.core.reuse import reusable
from assetgen.images.filters.normals import normal_map
from assetgen.images.noise.fractal import noise
from assetgen.images.painting.plates import plates
from assetgen.images.painting.shapes import swell
from assetgen.nature.plants.leaves.atlas import require_plant_side

BarkSpecies: TypeAlias = Annotated[str, param("The name of a species")]

# Height in tiles, tone in -1..1 from the darkest colour to the palest, and the accent's share.
_Pattern: TypeAlias = tuple[Array, Array, Array]


def _streaks(rng: Random, name: str, size: int, count: int, stretch: float) -> Array:
    """Noise in -1..1, drawn out across the image."""
    return noise(rng.child(name), size, frequency=count, octaves=2, stretch=stretch) * 2 - 1


def _furrowed(rng: Random, size: int, bark: Bark) -> _Pattern:
    """Long ridges that part and join."""
    grain = _streaks(rng, "grain", size, 48, 8).T
    warp = swell(rng, "across", size, 4) * bark.wander + grain * 0.004
    ridges = plates(rng, bark.columns, bark.rows, (warp, swell(rng, "down", size, 9, 2) * 0.05))
    crest = smoothstep(0, 0.42 / bark.columns, ridges.rim) ** 0.7
    tone = crest * (1.05 + 0.2 * ridges.level + 0.4 * grain) - 0.85
    moss = smoothstep(0.1, 0.8, swell(rng, "moss", size, 3)) * 0.5
    return crest * 0.15 / bark.columns + grain * 0.002, tone, moss


def _papery(rng: Random, size: int, bark: Bark) -> _Pattern:
    """A smooth skin, with fine dashes and a few black scars."""
    fine = _streaks(rng, "dashes", size, 56, 7)
    dashes = smoothstep(0.42, 0.6, fine)
    scars = smoothstep(0.36, 0.48, _streaks(rng, "scars", size, 14, 4.6) + 0.22 * fine)
    paper = _streaks(rng, "paper", size, 8, 4)
    tone = mix(0.35 + 0.6 * paper, -1, np.maximum(scars, 0.6 * dashes))
    peeled = smoothstep(0.25, 0.6, _streaks(rng, "peel", size, 6, 3)) * 0.6
    return paper * 0.003 - scars * 0.003 + dashes * 0.001, tone, peeled * (1 - scars)


def _plated(rng: Random, size: int, bark: Bark) -> _Pattern:
    """Broad plates that flake in layers."""
    warp = swell(rng, "across", size, 8) * bark.wander, swell(rng, "down", size, 10, 2) * 0.03
    scales = plates(rng, bark.columns, bark.rows, warp)
    top = smoothstep(0.001, 0.018, scales.rim)
    layers = _streaks(rng, "flakes", size, 14, 2).T * 2.5 + scales.level * 3
    flakes = (np.floor(layers) + smoothstep(0.75, 1, layers % 1) - scales.level * 3) / 2.5
    tone = top * (1.1 + 0.2 * scales.level + 0.35 * flakes) - 0.9
    height = top * (0.009 + 0.004 * flakes + scales.slope * 0.04)
    return height, tone, smoothstep(-0.2, 1, scales.level) * top * 0.7


def _ringed(rng: Random, size: int, bark: Bark) -> _Pattern:
    """Rings where fronds fell, each lapping over the next."""
    down = (np.arange(size, dtype=np.float32)[:, None] + 0.5) / size
    fibres = _streaks(rng, "fibres", size, 56, 7).T
    phase = (down * bark.rows + swell(rng, "rings", size, 3, 2) * 0.2 + fibres * 0.035) % 1
    ring = smoothstep(0, 0.1, phase) * (1 - phase**1.6)
    tone = ring * 1.3 - 0.7 + fibres * 0.3
    return ring * 0.016 + fibres * 0.0012, tone, smoothstep(0, 0.8, swell(rng, "age", size, 3))


def _smooth(rng: Random, size: int, bark: Bark) -> _Pattern:
    """A mottled skin, with shallow sinews up it and faint wrinkles round it."""
    sinews, wrinkles = _streaks(rng, "sinews", size, 9, 4).T, _streaks(rng, "creases", size, 40, 5)
    mottle = swell(rng, "mottle", size, 6, 2)
    tone = 0.55 * sinews + 0.22 * wrinkles + 0.2 * mottle
    lichen = smoothstep(0.25, 0.5, swell(rng, "lichen", size, 5, 2) + 0.3 * wrinkles) * 0.6
    return sinews * 0.012 + wrinkles * 0.0012, tone, lichen


def _jointed(rng: Random, size: int, bark: Bark) -> _Pattern:
    """One length of a cane, with a dark node and a pale band under it."""
    down = (np.arange(size, dtype=np.float32)[:, None] + 0.5) / size - 0.5
    fibres = _streaks(rng, "fibres", size, 24, 12).T
    node, band = np.exp(-((down / 0.035) ** 2)), np.exp(-(((down - 0.09) / 0.06) ** 2))
    tone = 0.3 * fibres + 0.9 * band - 1.2 * node
    return node * 0.02 + fibres * 0.001, tone, np.exp(-((down / 0.25) ** 2)) * (0.7 + 0.2 * fibres)


def _ribbed(rng: Random, size: int, bark: Bark) -> _Pattern:
    """A cactus's ribs, with a row of spines along each crest."""
    steps = (np.arange(size, dtype=np.float32) + 0.5) / size
    crest = np.cos(np.pi * bark.columns * steps) ** 2
    spines = smoothstep(0.8, 0.95, crest) * smoothstep(
        0.5, 0.8, np.sin(np.pi * bark.rows * steps)[:, None] ** 2
    )
    tone = 1.2 * crest**0.7 - 0.8 + 0.2 * _streaks(rng, "skin", size, 8, 4).T + 0.4 * spines
    return crest * 0.15 / bark.columns + spines * 0.002, tone, spines


_FORMS = {
    "furrowed": _furrowed,
    "papery": _papery,
    "plated": _plated,
    "ringed": _ringed,
    "smooth": _smooth,
    "jointed": _jointed,
    "ribbed": _ribbed,
}


def _from_picture(
    image: Texture, colour: str | None, relief: float, name: str
) -> tuple[Texture, Texture]:
    channels = [0, 1, 2] if image.pixels.shape[2] > 2 else [0, 0, 0]
    pixels = image.pixels[..., channels]
    light = pixels.mean(axis=2, dtype=np.float32) / image.peak
    if colour is not None:
        pixels = (light / max(light.mean(), 0.01))[..., None] * srgb(colour)[:3].astype(np.float32)
    # Without this, a photograph's grain would make the normals sparkle.
    for axis in (0, 1):
        light = (np.roll(light, 1, axis) + light + np.roll(light, -1, axis)) / 3
    metres = (1, light.shape[0] / light.shape[1])
    normals = normal_map(light * (0.02 * relief), metres=metres, name=f"{name}_normal")
    return Texture(pixels, tiles=True, name=name, imported=True), normals.replace(imported=True)


@reusable
def bark(
    rng: Random,
    species: SpeciesLike = "oak",
    size: int = 256,
    colour: str | None = None,
    *,
    name: str = "bark",
    image: Texture | None = None,
) -> tuple[Texture, Texture]:
    """A species' tiling bark: a colour map called `name`, and a normal map, `name_normal`.

    A tile suits about a metre of trunk. `colour` takes the place of the species' main colour.
    `image` is a tiling picture to use at its own size, whose dark parts become the cracks.
    """
    species = load_species(species)
    require_plant_side(size)
    own = species.bark
    if image is not None:
        return _from_picture(image, colour, own.relief, name)
    palette = srgb_rows(own.shade, own.colour, own.highlight, own.accent)
    if colour is not None:
        # The floor lets a species whose bark has a channel at 0 be recoloured too.
        palette = palette.clip(1 / 255, None)
        palette *= srgb(colour)[:3] / palette[1]
    shade, body, highlight, accent = palette[..., None, None]
    height, tone, accented = _FORMS[own.form](rng.child(species.name), size, own)
    height, tone = height * own.relief, tone * own.contrast
    pixels = mix(body, accent, accented) + (highlight - body) * tone.clip(0, 1)
    pixels = mix(pixels, shade, -tone.clip(-1, 0))
    return (
        Texture(np.ascontiguousarray(pixels.transpose(1, 2, 0)), tiles=True, name=name),
        normal_map(height, name=f"{name}_normal"),
    )
