import pytest

from tests.engines.godot.session import RENDERERS


def thorough(case):
    return pytest.param(case, marks=pytest.mark.thorough)


# On one worker, they share one project and one Godot for each renderer.
IN_GODOT = [pytest.mark.slow, pytest.mark.xdist_group("godot")]
# Mobile shares most of its shader with Forward+.
every_renderer = pytest.mark.parametrize(
    "renderer", [thorough(each) if each == "mobile" else each for each in RENDERERS]
)


def subjects(*names):
    """Runs a test for each of these, from subjects.py, as the fixture `both`."""
    return pytest.mark.parametrize("subject", names)
