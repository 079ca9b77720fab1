"""The geometry of one oak, beside npm's ez-tree in Node."""

import subprocess

from assetgen import Random, geometry, load_species
from benchmarks.peers import HERE, install_node_peers
from benchmarks.timing import compare, note

# A GLB stores our leaves twice. Without the copies, this gives a few more triangles than theirs.
BUDGET = 19_900
# Read once, as the peer's preset is.
OAK = load_species("oak")


def ours(seed):
    return geometry.Tree(Random(seed), OAK).meshes(BUDGET)


def run():
    if not install_node_peers("@dgreenheck/ez-tree"):
        note("skipped", "ez-tree needs Node and npm")
        return
    command = ["node", HERE / "ez_tree.mjs", "Oak Medium"]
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
