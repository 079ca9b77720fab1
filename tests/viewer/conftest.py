import subprocess
from pathlib import Path

import pytest

from tests.tools import program
from tests.viewer.screen import SIZE, Screen

RECIPE = """
import time
from pathlib import Path
from typing import Annotated, Literal

import assetgen as ag


@ag.recipe
def tuft(
    rng: ag.Random,
    height: Annotated[float, ag.param("Height", 0.2, 2, "m")] = 0.8,
    twin: bool = False,
    label: str = "",
    kind: Literal["a", "b"] = "a",
    gap: Annotated[float | None, ag.param("Gap", 2, 5)] = None,
    pair: tuple[int, float] = (1, 2.5),
) -> ag.Asset:
    while Path("hold").exists():
        time.sleep(0.01)
    heading = rng.stream("heading").uniform(0, 360, 12 if twin else 6)
    strands = ag.geometry.strands(height=height, width=0.1, heading=heading, tilt=25)
    mesh = ag.geometry.blades(strands)
    material = ag.Material(ag.Foliage(tint="#3050e0"), wind=ag.Wind(lean=0.2))
    far = ag.geometry.blades(ag.geometry.strands(height=height, width=0.1, heading=heading[:1]))
    return ag.Asset(ag.Part(mesh, material), lods=[ag.Part(far, material)])
"""


@pytest.fixture
def tuft(in_scratch_folder):
    """A recipe in a folder whose name needs quoting. It waits while a file `hold` exists."""
    path = Path("Zoë's $plants/tuft.py")
    path.parent.mkdir()
    path.write_text(RECIPE, "utf-8")
    return path


@pytest.fixture
def python(gl):
    """Starts Python on a display of its own, and returns once its window shows a picture."""
    program("xdotool")
    size = "{}x{}x24".format(*SIZE)
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp"]
    server = subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True)
    display, screens = f":{server.stdout.readline().strip()}", []

    def start(*arguments, attach=True):
        screens.append(Screen(display, *map(str, arguments)))
        return screens[-1].attach() if attach else screens[-1]

    yield start
    for screen in screens:
        screen.process.kill()
        screen.process.wait()
    server.terminate()
    server.communicate()


@pytest.fixture
def view(python):
    return lambda *words, **options: python("-m", "assetgen", "view", *words, **options)


GLADE = """
import numpy as np
from colours import BLUE, RED

import assetgen as ag


def tuft(tint, height):
    strands = ag.geometry.strands(height=height, width=0.15, heading=[0, 120, 240], tilt=15)
    material = ag.Material(ag.Foliage(tint=tint), wind=ag.Wind())
    return ag.Asset(ag.Part(ag.geometry.blades(strands), material))


@ag.recipe
def glade(rng: ag.Random, rise: float = 3.0) -> ag.Asset:
    tile = ag.geometry.heightfield(np.zeros((2, 2)), 2, 2)
    soil = ag.Material(ag.Plain(tint="#707060"))
    tiles = [
        ag.Part(tile, soil, f"ground_{row}_{column}", (2 * column - 7, rise, 2 * row - 7))
        for row in range(8)
        for column in range(8)
    ]
    layers = [
        ag.geometry.Layer("blues", [tuft(BLUE, 0.5), tuft(BLUE, 0.7)], density=2),
        ag.geometry.Layer("reds", tuft(RED, 0.6), density=2),
    ]
    scatters = ag.geometry.plant(rng, ag.Asset(*tiles), layers)
    return ag.Asset(*tiles, *scatters, shot=ag.Shot((0, rise + 4, 7), (0, rise, 0)))
"""


@pytest.fixture
def glade(in_scratch_folder):
    """A scene of 64 tiles and two layers, whose colours are in a file beside it."""
    Path("colours.py").write_text('RED, BLUE = "#e02010", "#2030e0"\n', "utf-8")
    Path("glade.py").write_text(GLADE, "utf-8")
    return "glade.py"
