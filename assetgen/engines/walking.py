"""The walker that the Godot scene and the three.js page share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Walker:
    """In metres, seconds and degrees."""

    eye: float = 1.7
    radius: float = 0.35
    walk: float = 3.0
    run: float = 9.0
    jump: float = 1.1
    gravity: float = 16.0
    steepest: float = 50.0
    wades: float = 1.2
    """It floats in water that is deeper."""
    lens: float = 60.0
    least_ground: float = 12.0
    """Anything narrower is an object to walk round, and not a place to walk in."""


WALKER = Walker()


def walk_scene(bundle: str) -> str:
    """The file of Godot's."""
    return f"{bundle}_walk.tscn"
