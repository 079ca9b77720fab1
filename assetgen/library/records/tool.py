"""A hash of assetgen itself, since other code may give other bundles."""

import hashlib
import os
from pathlib import Path

import numpy as np

from assetgen.authoring.folders import PACKAGE, STOCK

# No bundle's bytes depend on these. Stock recipes count one by one, like the user's.
_ASIDE = {"__pycache__", "cli", "viewer", STOCK.name}


def tool_digest() -> str:
    hashed = hashlib.sha256(np.__version__.encode())
    for folder, folders, names in os.walk(PACKAGE):
        folders[:] = sorted(set(folders) - _ASIDE)
        for name in sorted(name for name in names if name[0] != "."):
            hashed.update(Path(folder, name).read_bytes())
    return hashed.hexdigest()[:16]
