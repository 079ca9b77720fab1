"""`plant_stage`, which users call from their own shaders, reads the sets as a GLB stores them."""

import numpy as np
import pytest

from assetgen import Effect, geometry
from assetgen.effects.attributes import ATTRIBUTES
from assetgen.effects.effect import Source
from tests.effects.layered_plant import blowing, plant
from tests.shader import vertices

pytestmark = pytest.mark.usefixtures("gl")

CHANNELS = {
    channel: f"v.{name}" + (f".{axis}" if len(each.channels) > 1 else "")
    for name, each in ATTRIBUTES.items()
    for channel, axis in zip(each.channels, "xyz", strict=False)
} | {1: "1.0 - v.weight"}
SETS = ", ".join(f"vec2({CHANNELS[2 * n]}, {CHANNELS[2 * n + 1]})" for n in range(6))
GLSL = f"""
void again_vertex(inout Vertex v) {{
    v.position = plant_stage(
        v.origin + in_world(v, v.local), v.normal, v.axis_x, v.axis_y, v.axis_z, v.origin,
        vec3(0.0), {SETS}, v.layered, v.seconds, v.period).position + vec3(0.0, 1.0, 0.0);
}}
"""


class Again(Effect, frozen=True):
    group = "again"
    own_sources = (Source("effects/again/again.glsl", GLSL),)


@pytest.mark.parametrize(
    "mesh", [plant(), geometry.blades(geometry.strands())], ids=["layers", "blades"]
)
def test_it_moves_a_plant_as_the_wind_effect_does(mesh):
    part = blowing(mesh)
    own = part.replace(material=part.material.replace(layers=[Again()]))
    wanted, found = (vertices(each, time=2.0)[0] for each in (part, own))
    assert np.abs(wanted - mesh.positions).max() > 0.02
    np.testing.assert_allclose(found - (0, 1, 0), wanted, atol=1e-4)
