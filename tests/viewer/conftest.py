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
