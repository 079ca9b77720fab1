"""Where recipes are looked for."""

from pathlib import Path

LOCAL = Path("recipes")
_PACKAGE = Path(__file__).parents[1]
# The wheel carries the checkout's `recipes` folder inside the package.
_INSTALLED = _PACKAGE / "stock_recipes"
STOCK = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "recipes"
