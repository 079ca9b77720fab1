"""A job on its way to a machine that has none of the user's files."""

import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any, Self

from assetgen.bundle.pack import Packed
from assetgen.library.job import Job, produce


@dataclass(frozen=True)
class Parcel:
    """The user's folders are mirrored below a root, so relative paths and imports still work."""

    job: Job
    places: dict[str, str]
    """Where each input goes, below the root."""
    folder: str
    """Where the user's working folder goes."""

    @classmethod
    def of(cls, job: Job) -> Self:
        # As text, since a Windows path cannot be unpickled on Linux.
        settings = {
            key: str(value) if isinstance(value, PurePath) else value
            for key, value in job.settings.items()
        }
        places = {path: _mirrored(Path(path)) for path in job.inputs}
        return cls(replace(job, settings=settings), places, _mirrored(Path.cwd()))

    def job_below(self, root: Path) -> Job:
        moves = self._moves(root)
        settings = {key: _swapped(value, moves) for key, value in self.job.settings.items()}
        recipe = _swapped(self.job.recipe, moves)
        return replace(self.job, recipe=recipe, settings=settings, inputs=tuple(moves.values()))

    def as_at_home(self, message: str, root: Path) -> str:
        """With the paths that the user knows."""
        return _swapped(message, {there: here for here, there in self._moves(root).items()})

    def _moves(self, root: Path) -> dict[str, str]:
        return {path: str(root / place) for path, place in self.places.items()}


def produce_whole(job: Job) -> Packed:
    """With no file left to be made piece by piece, which could not be sent."""
    packed = produce(job)
    return Packed(packed.manifest, {name: packed.read(name) for name in packed.files})


def _mirrored(path: Path) -> str:
    parts = [re.sub(r"\W", "", path.anchor) or "root"]
    for part in path.parts[1:]:
        if part != "..":
            parts.append(part)
        elif len(parts) > 1:
            parts.pop()
    return "/".join(parts)


def _swapped(value: Any, swaps: dict[str, str]) -> Any:
    if not (swaps and isinstance(value, str)):
        return value
    longest_first = sorted(swaps, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, longest_first)), lambda found: swaps[found[0]], value)
