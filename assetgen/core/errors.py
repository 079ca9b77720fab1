"""Mistakes that a user can put right. The command line prints them without a traceback."""

from collections.abc import Iterable


class AssetgenError(Exception):
    """A mistake that the user can put right. The message names the cause and the fix."""


def unknown(kind: str, name: str, known: Iterable[str]) -> AssetgenError:
    """The error for a name that does not exist, with the nearest that do."""
    import difflib

    names = sorted(known)
    # `speed` should find `wind.speed`, which is too far away for difflib.
    near = [other for other in names if other.endswith(f".{name}")]
    spelt = {other.lower(): other for other in names}
    near = near or [spelt[each] for each in difflib.get_close_matches(name.lower(), spelt, n=1)]
    if near:
        return AssetgenError(f"Unknown {kind} {name!r}. Did you mean {near[0]!r}?")
    return AssetgenError(f"Unknown {kind} {name!r}. Choose from: {', '.join(names)}.")


def require_type(what: str, value: object, kind: object, wanted: str) -> None:
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise AssetgenError(f"{what} must be {wanted}, not {type(value).__name__}.")
