"""Opens the viewer."""

import importlib.util
import os
import sys
from pathlib import Path

from assetgen.authoring.settings import Settings
from assetgen.commands.build import OUTPUTS
from assetgen.errors import AssetgenError
from assetgen.paths import typed_path
from assetgen.preview.backend import choose_window
from assetgen.viewer import export
from assetgen.viewer.session import Session


def view(
    target: Path | str,
    *,
    seed: int | str | None = None,
    settings: Settings | None = None,
    out: Path | str = OUTPUTS,
    program: str = "assetgen",
) -> None:
    """Shows a recipe's name, a `.py` file or a bundle's folder until the window is closed.

    Exports and screenshots go to `out`. Printed commands start with `program`.
    """
    if not isinstance(target, str | Path):
        raise AssetgenError("view takes a recipe's name, a .py file or a bundle's folder.")
    instead = f"{program} {export.quoted(['render', str(target), '--out', 'still.png'])}"
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise AssetgenError(f"There is no display for a window. Draw a picture: {instead}")
    if not importlib.util.find_spec("imgui_bundle"):
        raise AssetgenError(
            'The viewer needs imgui-bundle. In the clone, run: pip install ".[viewer]"'
        )
    session = Session(target, seed, settings or {})
    if not choose_window():
        # This process has drawn without a window, and PyOpenGL cannot change its mind.
        words = [str(target), *export.options(session.seed, session.settings), "--out", str(out)]
        export.run(["view", *words], capture=False)
        return
    import pyglet

    # Otherwise importing pyglet's windows opens a hidden one, and fails out of our reach.
    pyglet.options["shadow_window"] = False
    from assetgen.viewer.desk import Desk
    from assetgen.viewer.window import NoWindow, Window

    try:
        Window(Desk([target], session, typed_path(out), program))
    except NoWindow as error:
        raise AssetgenError(f"No window could open: {error}. Draw a picture: {instead}") from error
