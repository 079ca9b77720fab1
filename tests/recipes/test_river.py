import numpy as np
import pytest
from scipy.spatial import KDTree

import assetgen as ag
from tests.bundle.samples import small

pytestmark = pytest.mark.slow


def test_it_is_a_stream_in_a_wood_seen_from_eye_height_into_a_low_sun():
    scene = ag.make("river", seed=4, settings=small("river") | {"trees": 1})
    water = next(part for part in scene.parts if part.name == "water")
    surface, eye = water.mesh.positions, np.array(scene.shot.eye)
    plan = KDTree(surface[:, ::2])
    away, nearest = plan.query(eye[::2])
    assert away < 0.5 and eye[1] - surface[nearest, 1] == pytest.approx(1.6, abs=0.15)
    assert (
        np.ptp(surface[:, 1]) > 3 and surface[:, 1].min() == 0 and "flow_map" in water.material.maps
    )

    places = {each.name: each.instances.records["position"][:, ::2] for each in scene.scatters}
    assert {"boulders", "beeches", "birches", "spruces", "ferns", "grass"} <= places.keys()
    assert plan.query(places["boulders"])[0].max() < 1 < plan.query(places["spruces"])[0].min()
    ahead = np.degrees(np.arctan2(*(scene.shot.target - eye)[::2]))
    assert abs(scene.light.sun_azimuth - ahead) < 20 and scene.light.sun_elevation < 20
