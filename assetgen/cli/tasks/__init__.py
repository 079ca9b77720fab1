"""The user's commands. Values arrive as text, and the functions behind them parse it."""

from assetgen.cli.tasks.bundles import apply, build, dress, windmap
from assetgen.cli.tasks.libraries import demo, library
from assetgen.cli.tasks.looking import check, doctor, render, view
from assetgen.cli.tasks.project import new, recipes

__all__ = [
    "apply", "build", "check", "demo", "doctor", "dress",
    "library", "new", "recipes", "render", "view", "windmap",
]  # fmt: skip
