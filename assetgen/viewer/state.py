"""The viewer's state and actions, apart from any window: target, time, mode, LOD and export."""

import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Any

from assetgen.asset.steering import Steering
from assetgen.authoring.settings import configured
from assetgen.bundle.storage.store import replace_file
from assetgen.commands.words import quoted
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects import ENGINE_LOOP_SECONDS
from assetgen.effects.uniforms import uniforms_of
from assetgen.formats.png import encode_png
from assetgen.renderer.view import GENERAL_MODES, Camera, View, modes_for
from assetgen.viewer import export
from assetgen.viewer.player import Player
from assetgen.viewer.session import Session

_NOTE_SECONDS = 8.0


class ViewerState:
    def __init__(
        self,
        targets: Sequence[Path | str],
        first: Session,
        out: Path,
        program: str,
        engines: Sequence[str] = (),
    ) -> None:
        """`first` is the open session of `targets[0]`."""
        self.targets, self.index, self.session = targets, 0, first
        self.out, self._program, self._engines = out, program, engines
        self.time, self.playing, self.mode = 0.0, True, GENERAL_MODES[0]
        self.lod = configured(Camera(), first.settings).lod
        """The LOD to show, or -1 to choose it automatically."""
        self.player = Player()
        self.refusal = ""
        """Why the last action failed."""
        self._note = ("", 0.0)
        self._workers = ThreadPoolExecutor(2)
        self._export: Future[str] | None = None
        self._opening: Future[Session] | None = None
        self._opened_index = 0
        self._steering, self._played = Steering(), 0.0
        self._last_steered: object = None

    @property
    def activity(self) -> str:
        if self._export:
            return "Exporting"
        return "Building" if self.session.busy or self._opening else ""

    @property
    def note(self) -> str:
        return self._note[0] if monotonic() < self._note[1] else ""

    @property
    def levels(self) -> int:
        return self.session.asset.level_count

    @property
    def modes(self) -> tuple[str, ...]:
        return modes_for(self.session.asset.effects)

    def view(self, size: tuple[int, int]) -> View:
        if self.mode not in self.modes:
            # It belonged to an effect that a reload has taken away.
            self.mode = GENERAL_MODES[0]
        camera = configured(Camera(), self.session.settings)
        return View(
            size,
            self.mode,
            self.time,
            camera=camera.replace(lod=self.lod),
            supersample=False,
            interactors=self.player.interactors(self.session.asset.push),
            trail=tuple(self.player.trail),
            steered=self._steered(),
        )

    def _steered(self) -> dict[str, Any]:
        """While it plays, the weather eases to its sliders. While paused, it takes them at once."""
        asset = self.session.asset
        wanted = uniforms_of(asset.wind) | uniforms_of(asset.weather)
        if not self.playing and self._last_steered != (self.time, wanted):
            self._steering, self._played = Steering(), self.time
        self._last_steered = self.time, wanted
        return self._steering.step(self._played, wanted)

    def update(self, seconds: float, held: bool) -> None:
        self.session.update(held)
        self.lod = min(self.lod, self.levels - 1)
        if self.playing:
            self.time = (self.time + seconds) % ENGINE_LOOP_SECONDS
            self._played += seconds
            self.player.tread(self.session.asset.push, self.time)
        if self._export and self._export.done():
            exported, self._export = self._export, None
            with self.attempt():
                self._say(exported.result())
        if self._opening and self._opening.done():
            opened, self._opening = self._opening, None
            with self.attempt():
                opened.result().sought = self.session.sought
                self.session, self.player = opened.result(), Player()
        # One at a time, so that quick steps skip the assets in between.
        if self._opened_index != self.index and not self._opening:
            self._opened_index = self.index
            self._opening = self._workers.submit(Session, self.targets[self.index], None, {})

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Catches an action's error, and shows it in the window until the next action."""
        self.refusal = ""
        try:
            yield
        except (AssetgenError, OSError) as error:
            self.refusal = str(error)

    def scrub(self, time: float) -> None:
        self.time, self.playing = min(max(time, 0), ENGINE_LOOP_SECONDS), False

    def step_mode(self, step: int) -> None:
        modes = self.modes
        self.mode = modes[(modes.index(self.mode) + step) % len(modes)]

    def step_lod(self, step: int) -> None:
        self.lod = (self.lod + 1 + step) % (self.levels + 1) - 1

    def step_target(self, step: int) -> None:
        self.index = (self.index + step) % len(self.targets)

    def export(self) -> None:
        if not self._export:
            words = self.session.build_words(self.out, self._engines)
            print(f"{self._program} {quoted(words)}", flush=True)
            self._export = self._workers.submit(export.run, words)

    def copy_command(self, copy: Callable[[str], None]) -> None:
        """Copies the command that an export would run now."""
        command = f"{self._program} {quoted(self.session.build_words(self.out, self._engines))}"
        copy(command)
        self._say(f"Copied: {command}")

    def save_screenshot(self, pixels: Array) -> None:
        folder = self.out / "screenshots"
        paths = (folder / f"{self.session.name}_{count:03}.png" for count in itertools.count(1))
        path = next(each for each in paths if not os.path.lexists(each))
        replace_file(path, encode_png(pixels[..., :3]))
        self._say(f"Wrote {path}")

    def finish(self) -> None:
        """Waits for an export that is under way, and raises if it fails."""
        self._workers.shutdown(wait=False)
        if self._export:
            self._say(self._export.result())

    def _say(self, text: str) -> None:
        print(text, flush=True)
        self._note = (text, monotonic() + _NOTE_SECONDS)
