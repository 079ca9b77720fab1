"""What a build keeps of the bundle that it replaces: its engines, its form and its library."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from assetgen.asset import Asset
from assetgen.bundle.manifest import Manifest, digest_on_disk
from assetgen.bundle.pack import Packed
from assetgen.bundle.storage.staging import STAGING, manifest_in
from assetgen.commands.libraries import listed_in
from assetgen.engines import (
    chosen,
    compact_for,
    equip,
    library_files,
    require_engine_to_compact_for,
)
from assetgen.engines.walking import walk_scene
from assetgen.formats.png import decode_png

NO_ENGINE, _GODOT = "none", "godot"
_STILL, _LOOP, _THUMBNAIL = "preview.png", "preview.webp", "thumbnail.jpg"
_ROUNDING = 2  # Of 255.


@dataclass(frozen=True)
class Rebuild:
    folder: Path
    engines: tuple[str, ...]
    pictures: tuple[str, ...]
    """Those that the bundle is to have. A loop is drawn only of what moves."""
    draws: bool
    """If not, the pictures are the earlier ones."""
    in_library: bool
    earlier: Manifest | None
    """That of the bundle which it replaces."""
    compact: bool
    walks: bool
    """Whether it has a Godot scene to walk in."""
    starts_project: bool
    notes: tuple[str, ...]

    @property
    def written(self) -> dict[str, str]:
        """The hashes of the earlier bundle's files."""
        return self.earlier.files if self.earlier else {}

    @property
    def loop(self) -> bool:
        return _LOOP in self.pictures

    @property
    def thumbnail(self) -> bool:
        return _THUMBNAIL in self.pictures

    def stand_ins(self, moves: bool) -> dict[str, bytes]:
        """Empty pictures for a dry run, so that an edited one is in its way too."""
        return {name: b"" for name in self.pictures if self.draws and (moves or name != _LOOP)}

    def complete(self, packed: Packed, shown: Asset) -> list[str]:
        """Adds the engines' files and any pictures that stay. Returns notes for the user."""
        library = self.folder.parent
        if self.compact:
            compact_for(packed, self.engines, self.in_library)
        # Before the engines' files, so that the manifest has the order that drawing gives it.
        if carried := self.pictures and not self.draws:
            self._carry_pictures(packed)
        shared = [e for e in self.engines if self.in_library and library_files.has(library, e)]
        equip(packed, tuple(shared), f"../{library_files.FOLDER}")
        equip(packed, tuple(name for name in self.engines if name not in shared))
        packed.manifest.engines = list(self.engines)
        if self.walks:
            from assetgen.engines.godot.walk import walk_files

            above = f"../{library_files.FOLDER}/" if _GODOT in shared else ""
            packed.add(walk_files(packed, shown, above + _GODOT))
        if not self.in_library:
            return [*self.notes]
        notes = [
            *self.notes,
            f"It is part of the library {library}, whose next run may build it again.",
        ]
        if carried:
            notes.append("Its earlier pictures stay for the gallery, and were not drawn again.")
        elif self._differs_only_by_rounding(packed):
            self._carry_pictures(packed)
        return notes

    def _differs_only_by_rounding(self, packed: Packed) -> bool:
        """GL rounds a few pixels another way on other threads, and the index would call it new."""
        written, now = self.written, packed.manifest.files
        changed = {name for name, _ in written.items() ^ now.items()}
        if _STILL not in now or not changed or not changed.issubset(self.pictures):
            return False
        if digest_on_disk(self.folder, _STILL) != written[_STILL]:
            return False
        earlier = decode_png((self.folder / _STILL).read_bytes(), _STILL)
        later = decode_png(packed.read(_STILL), _STILL).astype("int16")
        return earlier.shape == later.shape and bool(abs(later - earlier).max() <= _ROUNDING)

    def _carry_pictures(self, packed: Packed) -> None:
        for name in self.pictures:
            # An edited picture stays anyway, and must not be taken for ours.
            if digest_on_disk(self.folder, name) == self.written[name]:
                packed.add({name: (self.folder / name).read_bytes()})


def rebuild_of(
    folder: Path,
    engines: Iterable[str] | str,
    preview: bool,
    compact: bool | None = None,
    walk: bool = False,
) -> Rebuild:
    """How to build into `folder`, whether or not a bundle is there."""
    named, keeps = engines_named(engines)
    # A build that was cut short is finished first, so it counts as the earlier one.
    earlier = manifest_in(folder / STAGING) or manifest_in(folder)
    named = chosen([*named, *(earlier.engines if earlier and keeps else ()), *[_GODOT] * walk])
    notes: tuple[str, ...] = ()
    if compact is None:
        compact = bool(earlier and earlier.compact and named)
        notes = ("It stays compact, with no previews. --no-compact makes it whole.",) * compact
    pictures: tuple[str, ...] = (_STILL, _LOOP) if preview else ()
    in_library = earlier is not None and folder.name in listed_in(folder.parent)
    if earlier and in_library:
        pictures = tuple(name for name in earlier.files if name in (_STILL, _LOOP, _THUMBNAIL))
    if compact:
        require_engine_to_compact_for(named)
        pictures = ()
    written, draws = earlier.files if earlier else {}, preview and bool(pictures)
    walks = walk or (_GODOT in named and walk_scene(folder.name) in written)
    return Rebuild(folder, named, pictures, draws, in_library, earlier, compact, walks, walk, notes)


def engines_named(typed: Iterable[str] | str) -> tuple[tuple[str, ...], bool]:
    """The engines that a user named, and whether a bundle keeps those that it has."""
    words = list(typed) if isinstance(typed, list | tuple | set | frozenset) else [typed]
    split = [
        each for word in words for each in (word.split(",") if isinstance(word, str) else [word])
    ]
    named = [each for each in split if str(each).strip().lower() != NO_ENGINE]
    return chosen(named), len(named) == len(split)  # type: ignore[arg-type]
