"""Names in which `*` stands for any text."""

import fnmatch
import glob


def is_named(name: str, pattern: str) -> bool:
    """Brackets and question marks are text, since people's models have them in their names."""
    return fnmatch.fnmatchcase(name, glob.escape(pattern).replace("[*]", "*"))
