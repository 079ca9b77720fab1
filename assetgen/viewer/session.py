"""One target and how it has been tuned. Rebuilds run on a thread, and the newest wish wins."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from copy import copy
from dataclasses import replace
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeAlias, TypeVar

from assetgen.asset import Asset, Part
from assetgen.asset.light import PRESET
from assetgen.authoring.material_names import owned_parts, reached_by
from assetgen.authoring.reads import Reads, recording
from assetgen.authoring.settings import (
    LIGHT_SETTINGS,
    Settings,
    aim_of,
    is_control,
    is_scene_wide,
    tuned,
    wearing,
)
from assetgen.authoring.siblings import forgetting_imports
from assetgen.commands.build import BUILD_SETTINGS
from assetgen.commands.make import SEED
from assetgen.commands.rebuild import NO_ENGINE
from assetgen.core.parameters import Parameter
from assetgen.viewer import sections
from assetgen.viewer.history import History
from assetgen.viewer.outline import Outline, Row
from assetgen.viewer.sources import Built, Source, source_of, under_preset
from assetgen.viewer.watch import Watch

Result = TypeVar("Result")
_Made: TypeAlias = tuple[Source, Built, Outline]

# A slower build waits for a slider to be let go, or the wanted one would have to wait for it.
_QUICK_SECONDS = 0.7


class Edits(NamedTuple):
    """What undo restores."""

    seed: int | None
    settings: dict[str, Any]
    hidden: frozenset[str]


class Session:
    def __init__(
        self,
        target: Path | str,
        seed: int | str | None,
        settings: Settings,
        rules: Path | str | None = None,
    ) -> None:
        """Builds at once, and raises what `build` would. With `rules`, the target is a level."""
        self.source = source_of(target, rules)
        self.seed, parsed = self.source.opened(seed, settings)
        self.settings = dict(parsed)
        self.hidden: frozenset[str] = frozenset()
        """The names of the materials that are not drawn."""
        self.selected = self.sought = self.mistake = ""
        self.history = History(self._edits())
        self.prepare: Callable[[Built], None] = lambda _: None
        """Is given each new build on its thread, for work that would hold up the window."""
        self._listed: object = None
        self._being_painted: tuple[Built | None, Settings] = None, {}
        self._needs_paint = self._is_slow = False
        self._watch, self._reads = Watch(), Reads()
        self._running: Future[_Made] | None = None
        self._painting: Future[Asset] | None = None
        self._stale, self._started = False, monotonic()
        self._take(*self._build(self.source, self.seed, self.settings, self._reads))
        self._watch.follow(self._reads)
        # This refuses a control that would do nothing, and paints impostors for the first frame.
        controls = {k: v for k, v in self.settings.items() if k not in self.built.build_keys}
        self._take_paint(tuned(self.built.asset, {**self._looks(), **controls}), self._looks())
        self._retune()

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def busy(self) -> bool:
        return self._stale or self._running is not None or self._needs_paint

    @property
    def groups(self) -> sections.Sections:
        """What can be set for the selected row, or else for the whole asset, by heading.

        A search narrows it. From the whole asset, a search also looks under every row.
        """
        built, row = self.built, self.selected
        sought = self.sought.strip().lower().replace(" ", "_")
        wanted = built, row, sought, self.settings.keys() & built.controls.keys()
        if wanted != self._listed:
            every = sections.of_row(built, row) if row else sections.of_whole(built, self.settings)
            self._listed, self._groups = wanted, sections.matching(every, sought, row)
            if sought and not row:
                self._groups |= sections.in_rows(built, self.outline.rows, sought, self._groups)
        return self._groups

    def value(self, parameter: Parameter) -> Any:
        """Its setting, or else the value that the recipe and any wider setting leave it."""
        key = parameter.name
        if key in self.settings or key in self.built.build_keys:
            return self.settings.get(key, parameter.default)
        name, control = aim_of(key)
        group, _, field = control.partition(".")
        if key == PRESET.name:
            return None
        if key in LIGHT_SETTINGS:
            return getattr(self.asset.lit_by, field)
        if not name:
            return parameter.default
        if key not in self._values:
            first = wearing(reached_by(name, self.built.worn), control)[0]
            material = self._tuned.all_parts[self._places[first.owner, first.material]].material
            effect = next(each for each in material.effects if each.group == group)
            self._values[key] = getattr(effect, field)
        return self._values[key]

    def set(self, parameter: Parameter, value: object) -> None:
        self._change(self.settings | {parameter.name: parameter.parse(value)})

    def reset(self, parameter: Parameter) -> None:
        self._change({k: v for k, v in self.settings.items() if k != parameter.name})

    def light(self, preset: str | None) -> None:
        """Takes a preset, or else the asset's own light, in place of all changes to the light."""
        kept = under_preset(self.settings)
        self._change(kept | ({PRESET.name: PRESET.parse(preset)} if preset else {}))

    def reseed(self, seed: int | str) -> None:
        if self.seed is not None:
            self.seed, self._stale = SEED.parse(seed), True

    def step_seed(self, step: int) -> None:
        if self.seed is not None and self.seed + step >= 0:
            self.reseed(self.seed + step)

    def toggle(self, row: Row) -> None:
        """Hides a row, or shows it if all of it is hidden."""
        names = row.materials
        self._hide(self.hidden - names if names <= self.hidden else self.hidden | names)

    def isolate(self, row: Row) -> None:
        """Hides all else, or shows everything if that is how it is."""
        others = frozenset().union(*(each.materials for each in self.outline.rows)) - row.materials
        self._hide(frozenset() if self.hidden == others else others)

    def show_all(self) -> None:
        self._hide(frozenset())

    def step_history(self, step: int) -> None:
        """Undoes, for -1, or redoes."""
        self.history.record(self._edits())
        seed, settings, hidden = self.history.step(step)
        self._stale |= seed != self.seed
        self.seed = seed
        self._hide(hidden)
        self._change(dict(settings))

    def replant(self) -> None:
        """Turns from a dressed bundle to the level and rules that it was made from."""
        if found := self.source.dressing():
            source, seed, settings = found
            if PRESET.name in self.settings:
                settings = under_preset(settings)
            self.seed, parsed = source.opened(seed, {**settings, **self.settings})
            self.source, self.settings, self._stale = source, dict(parsed), True
            self.history = History(self._edits())

    def look_at_files(self) -> None:
        if not self._running:
            self._stale |= self._watch.changed()

    def update(self, held: bool = False) -> None:
        """Takes finished work and starts the next. `held` says that a control is being dragged."""
        if not held:
            self.history.record(self._edits())
        if self._running and self._running.done():
            finished, self._running = self._running, None
            self._watch.follow(self._reads, keep=finished.exception() is not None)
            self._finish(lambda: self._take(*finished.result()))
        if self._painting and self._painting.done():
            painted, self._painting = self._painting, None
            if self._being_painted[0] is self.built:
                self._painted = self._being_painted[1]
                self._finish(
                    lambda: self._take_paint(painted.result(), self._painted), clears=False
                )
        if self._stale and not self._running and not (held and self._is_slow):
            self._stale, self._reads, self._started = False, Reads(), monotonic()
            job = self.source, self.seed, dict(self.settings), self._reads
            self._running = _in_background(self._build, *job)
        elif self._needs_paint and not (self._painting or self._running or held):
            self._being_painted = self.built, self._looks()
            self._painting = _in_background(tuned, self.built.asset, self._looks())

    def build_words(self, out: Path, engines: Sequence[str] = ()) -> list[str]:
        """The command that builds the asset as tuned. A bundle's engines go where it goes."""
        if self.source.engines and NO_ENGINE not in engines:
            engines = sorted({*engines, *self.source.engines})
        # Until a first replanting ends, its layers' keys are not known to be such.
        settings = (
            self._applicable(self.settings) if self._built_from is self.source else self.settings
        )
        words = self.source.words(self.seed, settings, out)
        return [*words, *(word for name in engines for word in ("--engine", name))]

    def _edits(self) -> Edits:
        return Edits(self.seed, dict(self.settings), self.hidden)

    def _hide(self, hidden: frozenset[str]) -> None:
        self.hidden, self.hidden_parts = hidden, self.outline.hidden_parts(hidden)

    def _change(self, settings: dict[str, Any]) -> None:
        earlier, self.settings = self.settings, settings
        keys = {k for k in {*earlier, *settings} if earlier.get(k, ...) != settings.get(k, ...)}
        rebuilt = {key for key in keys if key in self.built.build_keys or not is_control(key)}
        self._stale |= bool(rebuilt)
        if keys - rebuilt:
            self._retune()

    def _finish(self, take: Callable[[], None], clears: bool = True) -> None:
        try:
            take()
            self._retune()
        except Exception as error:  # Whatever went wrong, the window stays and shows it.
            self.mistake = str(error) or type(error).__name__
        else:
            self.mistake = "" if clears else self.mistake

    def _build(self, source: Source, seed: int | None, settings: Settings, reads: Reads) -> _Made:
        with recording(reads), forgetting_imports():
            built = source.build(seed, settings)
        _ = built.footing, built.controls  # Here, since they take time.
        self.prepare(built)
        return source, built, Outline(built.shown(built.asset), built.layers, built.titles)

    def _take(self, source: Source, built: Built, outline: Outline) -> None:
        self._built_from, self.built, self.outline = source, built, outline
        self._is_slow = monotonic() - self._started > _QUICK_SECONDS
        places = enumerate(owned_parts(built.asset))
        self._places = {(owner, part.material): index for index, (owner, part) in places}
        self._has_impostors = any(part._painting for part in built.asset.all_parts)
        self._take_paint(built.asset, {})
        self._tuned, self.asset = self._quick, built.shown(self._quick)
        self._values: dict[str, Any] = {}
        self._needs_paint = False
        self._hide(self.hidden)
        if self.selected not in outline.by_name:
            self.selected = ""

    def _take_paint(self, painted: Asset, looks: Settings) -> None:
        self._quick, self._painted = _with_impostors_of(self.built.asset, painted), looks

    def _retune(self) -> None:
        settings = self._applicable({**self.built.given, **self.settings})
        controls = {k: v for k, v in settings.items() if k not in self.built.build_keys}
        self._tuned, self._values = tuned(self._quick, controls), {}
        self.asset = self.built.shown(self._tuned)
        self._needs_paint = self._has_impostors and self._looks() != self._painted

    def _looks(self) -> dict[str, Any]:
        """The settings that may change an impostor."""
        return {
            key: value
            for key, value in self._applicable(self.settings).items()
            if is_control(key) and not is_scene_wide(key) and key not in self.built.build_keys
        }

    def _applicable(self, settings: Settings) -> dict[str, Any]:
        """An edit or a switch may take a control away. Its value waits for it to come back."""
        built = self.built
        known = built.build_keys | built.controls.keys() | {each.name for each in BUILD_SETTINGS}

        def acts(key: str) -> bool:
            name, control = aim_of(key)
            if key in known or not name:
                return key in known
            return control in known and bool(wearing(reached_by(name, built.worn), control))

        return {key: value for key, value in settings.items() if acts(key)}


def _in_background(work: Callable[..., Result], *arguments: object) -> Future[Result]:
    result: Future[Result] = Future()

    def run() -> None:
        try:
            result.set_result(work(*arguments))
        except Exception as error:
            result.set_exception(error)

    # A daemon, so that closing the window does not wait for a slow recipe.
    Thread(target=run, daemon=True).start()
    return result


def _with_impostors_of(asset: Asset, painted: Asset) -> Asset:
    """The asset with a tuned copy's impostors, which tuning it again will not stop to repaint."""

    def mixed(own: Iterable[Sequence[Part]], others: Iterable[Sequence[Part]]) -> Any:
        return tuple(
            tuple(
                replace(other, _painting=None) if part._painting else part
                for part, other in zip(*pair, strict=True)
            )
            for pair in zip(own, others, strict=True)
        )

    result = copy(asset)
    result.lods = mixed(asset.lods, painted.lods)
    result.scatters = tuple(
        scatter.replace(levels=mixed(scatter.levels, other.levels))
        for scatter, other in zip(asset.scatters, painted.scatters, strict=True)
    )
    return result
