"""What each row of the table builds, at its default size and at ten times that."""

from dataclasses import dataclass, field
from pathlib import Path

# What makes ten times the work: ten times as many things, and about ten times the area.
GROWTH = {"count": 10, "blades": 10, "triangles": 10, "size": 3.125, "segments": 3.125}
OTHERWISE = {
    "grass_strand": {"segments": 64},
    "grid": {"width": 20},
    "reeds": {"blades": 300, "triangles": 6000},
    "meadow": {"width": 630},
}
# For each command: its options, and the size of its model in vertices.
COMMANDS = {
    "windmap": ({}, 20_000),
    "apply": ({"effect": "snow"}, 20_000),
    "dress": ({"rules": "forest"}, 10_000),
}


@dataclass
class Subject:
    """One job, spelt for the API, the command line and a library."""

    name: str
    settings: dict = field(default_factory=dict)
    model: Path | None = None

    def call(self, seed, out, preview):
        import assetgen

        shared = {"settings": self.settings, "out": out, "preview": preview}
        if not self.model:
            return assetgen.build(self.name, seed=seed, **shared)
        key = "level" if self.name == "dress" else "mesh"
        return getattr(assetgen, self.name)(**{key: self.model}, **self._options, **shared)

    def words(self, seed):
        given = [f"--set={key}={value}" for key, value in self.settings.items()]
        if not self.model:
            return ["build", self.name, f"--seed={seed}", *given]
        options = dict(self._options)
        first = [options.pop("effect")] if "effect" in options else []
        return [self.name, *first, self.model, *(f"--{k}={v}" for k, v in options.items()), *given]

    def entries(self, seed, count):
        if not self.model:
            return [{"recipe": self.name, "seed": seed, "count": count, "set": self.settings}]
        entry = {"models": str(self.model), self.name: self._options or True}
        return [entry | {"name": f"copy{number}"} for number in range(count)]

    @property
    def _options(self):
        return COMMANDS[self.name][0]


def tenfold(recipe):
    """Settings for ten times the work, as far as the recipe's ranges allow."""
    import assetgen

    parameters = assetgen.load_recipe(recipe).parameters
    grown = {name: each for name, each in parameters.items() if name in GROWTH and each.default}
    return OTHERWISE.get(recipe) or {
        name: min(round(each.default * GROWTH[name]), each.kind.le) for name, each in grown.items()
    }


def write_model(command, growth, seed, path):
    """A tree with loose leaves, a heap of boxes and balls, or hills with a vertex a metre."""
    import numpy as np
    import trimesh

    from benchmarks.bench_windmap import tree

    vertices, rng = COMMANDS[command][1] * growth, np.random.default_rng(seed)
    if command == "windmap":
        model = tree(vertices, seed)
    elif command == "apply":
        pair = trimesh.creation.icosphere(2), trimesh.creation.box((3, 0.4, 2))
        count = vertices // sum(len(each.vertices) for each in pair)
        places = rng.random((count, 2, 3)) * (2 * count**0.5, 4, 2 * count**0.5)
        pieces = (
            a.copy().apply_translation(b) for at in places for a, b in zip(pair, at, strict=True)
        )
        model = trimesh.util.concatenate(list(pieces))
    else:
        side = round(vertices**0.5)
        z, x = np.indices((side, side), float).reshape(2, -1)
        waves = rng.normal(0, 0.06, (8, 2)) @ (x, z) + rng.uniform(0, 6, (8, 1))
        cells = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1, 1)
        faces = (cells + np.array([[0, side, 1], [1, side, side + 1]])).reshape(-1, 3)
        model = trimesh.Trimesh(np.c_[x, np.sin(waves).sum(axis=0), z], faces, process=False)
    model.export(path, include_normals=True)
