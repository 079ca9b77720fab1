"""Named colours that stand in for recipes' defaults, however deep one recipe lies in another."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, Any

from assetgen.core.errors import unknown
from assetgen.core.parameters import Colour, Parameter, param

_MEANINGS = {
    "grass": "Tips of blades",
    "turf": "Their roots, and the ground under them",
    "leaves": "Of trees, bushes and small plants",
    "bark": "Trunks and branches",
    "stone": "Multiplies the colour of rocks",
    "cliff": "A terrain's steep slopes",
    "sand": "A terrain's shore",
    "water": "Where it is deep",
}
_GREENS = ("grass", "turf", "leaves")
_FADED_SEASONS = ("autumn", "winter")

PALETTE = {
    name: Parameter(f"palette.{name}", Annotated[Colour, param(meaning)], None)
    for name, meaning in _MEANINGS.items()
}

_in_use: ContextVar[Mapping[str, Any] | None] = ContextVar("palette", default=None)


def palette_setting(name: str) -> Parameter:
    if name not in PALETTE:
        raise unknown("palette colour", name, PALETTE)
    return PALETTE[name]


@contextmanager
def using_palette(settings: Mapping[str, Any]) -> Iterator[None]:
    """Recipes that run inside take the `palette.NAME` colours among the settings."""
    token = _in_use.set(settings)
    try:
        yield
    finally:
        _in_use.reset(token)


def palette_defaults(parameters: Iterable[Parameter], season: object) -> dict[str, str]:
    """By parameter, for those that name a colour of the palette in use."""
    settings, faded = _in_use.get() or {}, season in _FADED_SEASONS
    return {
        each.name: colour
        for each in parameters
        if each.palette and not (faded and each.palette in _GREENS)
        if (colour := settings.get(PALETTE[each.palette].name))
    }
