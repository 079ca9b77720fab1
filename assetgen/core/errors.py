"""Mistakes that a user can put right. The command line prints them without a traceback."""

import re
from collections.abc import Iterable

_MOST_LISTED = 40


class AssetgenError(Exception):
    """A mistake that the user can put right. The message names the cause and the fix."""


def unknown(kind: str, name: str, known: Iterable[str]) -> AssetgenError:
    """The error for a name that does not exist, with the nearest that do."""
    import difflib

    names = sorted(known)
    # `speed` should find `wind.speed`, and `Roof` `House_Roof`, which are too far for difflib.
    near = [other for other in names if other.endswith(f".{name}")]
    spelt = {other.lower(): other for other in names}
    near = near or [spelt[each] for each in difflib.get_close_matches(name.lower(), spelt, n=1)]
    near = near or [spelt[each] for each in spelt if name.lower() in re.split("[_ ]", each)]
    if near:
        return AssetgenError(f"Unknown {kind} {name!r}. Did you mean {near[0]!r}?")
    if len(names) > _MOST_LISTED:
        # A recipe's own settings would be lost among the controls of every effect.
        groups = {f"{each.partition('.')[0]}.*": None for each in names if "." in each}
        names = [each for each in names if "." not in each] + list(groups)
    return AssetgenError(f"Unknown {kind} {name!r}. Choose from: {', '.join(names)}.")


def require_type(what: str, value: object, kind: object, wanted: str) -> None:
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise AssetgenError(f"{what} must be {wanted}, not {type(value).__name__}.")
