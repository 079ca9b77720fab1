"""Takes extensions off a glTF document, leaving no empty list or object, which glTF forbids."""

from typing import Any


def taken_off(entry: dict[str, Any], *names: str) -> dict[str, Any] | None:
    """Removes these extensions from a node, a primitive or the like, and returns the first."""
    extensions = entry.get("extensions", {})
    found = [extensions.pop(name) for name in names if name in extensions]
    if found and not extensions:
        del entry["extensions"]
    return found[0] if found else None


def unlist(document: dict[str, Any], *names: str) -> None:
    """The document no longer says that it uses or needs these extensions."""
    for key in ("extensionsUsed", "extensionsRequired"):
        if kept := [name for name in document.pop(key, ()) if name not in names]:
            document[key] = kept
