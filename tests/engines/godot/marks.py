import pytest

from tests.engines.godot.session import RENDERERS

# On one worker, they share one project and one Godot for each renderer.
IN_GODOT = [pytest.mark.slow, pytest.mark.xdist_group("godot")]
every_renderer = pytest.mark.parametrize("renderer", RENDERERS)


def subjects(*names):
    """Runs a test for each of these, from subjects.py, as the fixture `both`."""
    return pytest.mark.parametrize("subject", names)
