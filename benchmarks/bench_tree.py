"""The geometry of one oak, beside npm's ez-tree in Node."""

import shutil
import subprocess
from pathlib import Path

from assetgen import Random, geometry, load_species
from benchmarks.timing import compare, note

HERE = Path(__file__).parent
# A GLB stores our leaves twice. Without the copies, this gives a few more triangles than theirs.
BUDGET = 19_900
# Read once, as the peer's preset is.
OAK = load_species("oak")


def ours(seed):
    return geometry.Tree(Random(seed), OAK).meshes(BUDGET)


def run():
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        note("skipped", "ez-tree needs Node and npm")
        return
    if not (HERE / "node_modules/@dgreenheck/ez-tree").is_dir():
        subprocess.run([npm, "install", "--no-package-lock", "--silent"], cwd=HERE, check=True)
    command = [node, HERE / "ez_tree.mjs", "Oak Medium"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def peer(seed):
            process.stdin.write(b"%d\n" % seed)
            process.stdin.flush()
            return int(process.stdout.readline())

        # Enough for Node to compile its hot loops.
        theirs = max(map(peer, range(20)))
        mine = sum(len(mesh.triangles) for mesh in ours(0))
        note("triangles, without copied back faces", f"{mine:,} to ez-tree's {theirs:,}")
        compare("one oak", ours, peer, "ez-tree", target=2, rounds=41)
