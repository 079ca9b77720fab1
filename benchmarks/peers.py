"""Installs the peers that package.json lists."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def install_node_peers(needed):
    """False where there is no Node or npm."""
    npm = shutil.which("npm")
    if not (npm and shutil.which("node")):
        return False
    if not (HERE / "node_modules" / needed).is_dir():
        subprocess.run([npm, "install", "--no-package-lock", "--silent"], cwd=HERE, check=True)
    return True
