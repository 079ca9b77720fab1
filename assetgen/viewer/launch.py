"""Opens the viewer."""

import importlib.util
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from assetgen.authoring.settings import Settings
from assetgen.commands.build import require_folder
from assetgen.commands.libraries import folder_meant, require_one_asset
from assetgen.commands.rebuild import NO_ENGINE, engines_named
from assetgen.commands.target import is_bundle
from assetgen.commands.words import options, quoted
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import OUTPUTS, typed_path
from assetgen.library.index import is_library, read_index
from assetgen.renderer.backend import choose_window
from assetgen.viewer import export


def view(
    target: Path | str,
    *,
    rules: Path | str | None = None,
    seed: int | str | None = None,
    settings: Settings | None = None,
    out: Path | str = OUTPUTS,
    engines: Iterable[str] | str = (),
    program: str = "assetgen",
) -> None:
    """Shows a recipe's name, a `.py` file, a model, a bundle or a library in a window.

    With `rules`, the target is a level, and is shown as `dress` would plant it. Exports and
    screenshots go to `out`, and exports take `engines` as `build` does. Printed commands start
    with `program`.
    """
    if not isinstance(target, str | Path):
        raise AssetgenError("view takes a recipe's name, a .py file, a bundle or a library.")
    named, keeps = engines_named(engines)
    engines = (*[NO_ENGINE] * (not keeps), *named)
    require_folder(typed_path(out))
    targets = [target] if rules else _targets(target, tuned=seed is not None or bool(settings))
    instead = f"{program} {quoted(['render', str(targets[0]), '--out', 'still.png'])}"
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise AssetgenError(f"There is no display for a window. Draw a picture: {instead}")
    if not importlib.util.find_spec("imgui_bundle"):
        raise AssetgenError(
            'The viewer needs imgui-bundle. In the clone, run: pip install ".[viewer]"'
        )
    from assetgen.viewer.session import Session

    session = Session(targets[0], seed, settings or {}, rules)
    if not choose_window():
        # This process has drawn without a window, and PyOpenGL cannot change its mind.
        words = [str(target), *options(session.seed, session.settings), "--out", str(out)]
        words += [word for name in engines for word in ("--engine", name)]
        words += ["--rules", str(rules)] if rules else []
        export.run(["view", *words], capture=False)
        return
    import pyglet

    # Otherwise importing pyglet's windows opens a hidden one, and fails out of our reach.
    pyglet.options["shadow_window"] = False
    from assetgen.viewer.state import ViewerState
    from assetgen.viewer.window import NoWindow, Window

    try:
        Window(ViewerState(targets, session, typed_path(out), program, engines))
    except NoWindow as error:
        raise AssetgenError(f"No window could open: {error}. Draw a picture: {instead}") from error


def _targets(target: Path | str, tuned: bool) -> list[Path | str]:
    """A library's bundles, or the target alone."""
    folder = folder_meant(target)
    if not (is_bundle(target) and is_library(folder)):
        require_one_asset(target)
        return [target]
    if tuned:
        raise AssetgenError(
            "--seed and --set are for one asset. View one of the library's folders."
        )
    if not (assets := read_index(folder).assets):
        raise AssetgenError(f"The library {folder} has no assets.")
    return [folder / entry.name for entry in assets]
