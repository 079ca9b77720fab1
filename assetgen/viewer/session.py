"""One target and how it has been tuned. Rebuilds run on a thread, and the newest wish wins."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Thread
from typing import Any

from assetgen.asset import Asset
from assetgen.authoring.discovery import load_recipe
from assetgen.authoring.project import SPECIES, project_folder
from assetgen.authoring.recipe import Recipe
from assetgen.authoring.settings import (
    LIGHT_SETTINGS,
    WIND_MAP,
    Settings,
    controls_of,
    is_control,
    tuned,
)
from assetgen.bundle.load import open_bundle
from assetgen.commands.build import BUILD_SETTINGS, WINDMAP_SET
from assetgen.commands.levels import is_dressing
from assetgen.commands.make import SEED, order
from assetgen.commands.rebuild import NO_ENGINE
from assetgen.commands.target import is_bundle, is_model, subject
from assetgen.commands.words import dress_words, options, windmap_words
from assetgen.core.parameters import Parameter, parameters_of
from assetgen.preview.layouts import layout_for
from assetgen.renderer.layout import Layout
from assetgen.viewer.watch import Watch


@dataclass(frozen=True)
class Built:
    asset: Asset
    """Before the panel's effect controls, so that each can be reset."""
    layout: Layout
    recipe: Recipe | None
    """None for a saved bundle or a model file."""
    inputs: tuple[Path, ...] = ()
    species_keys: dict[str, Parameter] = field(default_factory=dict)


class Session:
    def __init__(self, target: Path | str, seed: int | str | None, settings: Settings) -> None:
        """Builds at once, and raises what `build` would."""
        self.target = target
        self.seed: int | None = None
        if is_model(target):
            self.settings = dict(subject(target, seed, settings)[1])
            self.folder, self.name = Path(target).parent, Path(target).stem
        elif is_bundle(target):
            self.settings = dict(subject(target, seed, settings)[1])
            with open_bundle(target) as (self.folder, _):
                self.name = self.folder.resolve().name
        else:
            job = order(target, 0 if seed is None else seed, settings, *BUILD_SETTINGS)
            self.seed, self.settings, self.name = job.seed, job.settings, job.recipe.name
            self.folder = Path(job.recipe.file).parent
        self.built = self._build(self.seed, self.settings)
        self.asset = tuned(self.built.asset, self.settings)
        self.mistake = ""
        self._watch = Watch(self._files)
        self._running: Future[Built] | None = None
        self._stale = False

    @property
    def busy(self) -> bool:
        return self._stale or self._running is not None

    @property
    def groups(self) -> dict[str, list[Parameter]]:
        """What can be set, by heading. An effect's defaults are what the recipe gave it."""
        recipe = self.built.recipe
        groups = {"recipe": dict(recipe.parameters)} if recipe and recipe.parameters else {}
        acting = controls_of(self.built.asset)
        for effect in self.built.asset.effects:
            for name, each in parameters_of(type(effect)).items():
                if each.name in acting:
                    given = replace(each, default=getattr(effect, name))
                    groups.setdefault(effect.group, {}).setdefault(each.name, given)
        if any(material.wind for material in self.built.asset.materials):
            groups["wind"][WIND_MAP.name] = WIND_MAP
        for key, each in self.built.species_keys.items():
            groups.setdefault(key.rpartition(".")[0].replace(".", " "), {})[key] = each
        return {title: list(group.values()) for title, group in groups.items()}

    def value(self, parameter: Parameter) -> Any:
        return self.settings.get(parameter.name, parameter.default)

    def set(self, parameter: Parameter, value: object) -> None:
        self.settings[parameter.name] = parameter.parse(value)
        self._changed(parameter.name)

    def reset(self, parameter: Parameter) -> None:
        self.settings.pop(parameter.name, None)
        self._changed(parameter.name)

    def reseed(self, seed: int | str) -> None:
        if self.seed is not None:
            self.seed, self._stale = SEED.parse(seed), True

    def step_seed(self, step: int) -> None:
        if self.seed is not None and self.seed + step >= 0:
            self.reseed(self.seed + step)

    def look_at_files(self) -> None:
        self._stale |= self._watch.changed()

    def update(self) -> None:
        """Takes a finished rebuild and starts the next. Never waits."""
        if self._running and self._running.done():
            finished, self._running = self._running, None
            if error := finished.exception():
                self.mistake = str(error) or type(error).__name__
            else:
                self.built, self.mistake = finished.result(), ""
                self._retune()
        if self._stale and not self._running:
            self._stale, self._running = False, Future()
            job = (self._running, self.seed, dict(self.settings))
            # A daemon, so that closing the window does not wait for a slow recipe.
            Thread(target=self._rebuild, args=job, daemon=True).start()

    def build_words(self, out: Path, engines: Sequence[str] = ()) -> list[str]:
        """The command that builds the asset as tuned. A bundle's engines go where it goes."""
        if is_bundle(self.target) and NO_ENGINE not in engines:
            with open_bundle(self.target) as (_, manifest):
                engines = sorted({*engines, *manifest.engines})
        return [*self._words(out), *(word for name in engines for word in ("--engine", name))]

    def _words(self, out: Path) -> list[str]:
        recipe, seed, settings, name = str(self.target), self.seed, self._applicable(), []
        if is_model(self.target):
            return ["windmap", recipe, *options(None, settings), "--out", str(out)]
        if not self.built.recipe:
            with open_bundle(self.target) as (_, manifest):
                origin, model = manifest.origin, manifest.model
            recipe, seed, name = origin.recipe, origin.seed, ["--name", self.name]
            if model and is_dressing(origin):
                return dress_words(self.folder, origin, model.windmap_set, settings, out)
            if model and model.supplied:
                return windmap_words(origin, model.windmap_set, settings, self.name, out)
            settings = origin.parameters | origin.effects | settings
            if model and model.windmap_set != WINDMAP_SET.default:
                settings[WINDMAP_SET.name] = model.windmap_set
        return ["build", recipe, *options(seed, settings), *name, "--out", str(out)]

    def _changed(self, key: str) -> None:
        if is_control(key):
            self._retune()
        else:
            self._stale = True

    def _retune(self) -> None:
        self.asset = tuned(self.built.asset, self._applicable())

    def _applicable(self) -> dict[str, Any]:
        """An edit or a switch may take a control away. Its value waits for it to come back."""
        shown = [each for group in self.groups.values() for each in group]
        known = {each.name for each in (*shown, *BUILD_SETTINGS)} | LIGHT_SETTINGS.keys()
        return {key: value for key, value in self.settings.items() if key in known}

    def _rebuild(self, result: Future[Built], seed: int | None, settings: Settings) -> None:
        try:
            result.set_result(self._build(seed, settings))
        except Exception as error:  # Whatever went wrong, the window stays and shows it.
            result.set_exception(error)

    def _build(self, seed: int | None, settings: Settings) -> Built:
        files = {key: value for key, value in settings.items() if key == WIND_MAP.name}
        keys = {}
        if seed is None:
            asset, recipe, inputs = subject(self.target, None, files)[0], None, files
        else:
            recipe = load_recipe(self.target)
            keys = recipe.species_keys(settings)
            own = {key: settings[key] for key in (*recipe.parameters, *keys) if key in settings}
            job = order(recipe, seed, own | files)
            asset, inputs = job.run(), job.inputs
        read = tuple(Path(each) for each in inputs.values() if each)
        return Built(asset, layout_for(asset), recipe, read, keys)

    def _files(self) -> Iterator[Path]:
        """A recipe may import any file beside it."""
        yield from self.folder.glob("*.[pP][yY]" if self.built.recipe else "manifest.json")
        yield from self.built.inputs
        if is_model(self.target):
            yield Path(self.target)
        if self.built.recipe:
            for folder in (project_folder() / SPECIES.subfolder, SPECIES.stock):
                yield from SPECIES.within(folder).values()
        worn = (effect for material in self.built.asset.materials for effect in material.effects)
        for folder in {Path(each.path).parent for one in worn for each in one.own_sources or ()}:
            yield from folder.glob("*.*")
