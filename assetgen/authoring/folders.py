"""Where assetgen's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# The wheel carries the checkout's `recipes` folder inside the package.
_INSTALLED = PACKAGE / "stock_recipes"
STOCK = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parent / "recipes"
