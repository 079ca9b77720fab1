import numpy as np
import pytest

from assetgen import Asset, AssetgenError, Part, Scatter, geometry, load_bundle
from tests.bundle.samples import copies, field, save, strip
from tests.shader import picture


def test_each_chunk_is_a_named_part_at_every_lod():
    merged = geometry.merge_scatters(field())
    names = ["ground", "grass é_0", "grass é_1", "grass é_2", "scatter_2_0", "scatter_2_0"]
    assert not merged.scatters
    assert [[part.name for part in level] for level in (merged.parts, *merged.lods)] == [names] * 3
    assert [len(level[1].mesh.triangles) for level in merged.lods] == [5 * 4, 5 * 2]
    assert merged.parts[1].material is merged.lods[1][3].material
    assert merged.parts[1].material.wind.unison == 0


def test_place_sway_and_tint_survive_merging_and_saving(tmp_path):
    grass = field().scatters[0]
    chunk = load_bundle(save(tmp_path, geometry.merge_scatters(field()))).parts[3]
    expected = geometry.transform(grass.levels[0][0].mesh, grass.instances.matrices(slice(6, 12)))
    assert chunk.mesh.positions + chunk.at == pytest.approx(expected.positions, abs=1e-5)
    assert chunk.mesh.sway.packed() == pytest.approx(expected.sway.packed())
    assert np.array_equal(chunk.mesh.tints[::10], grass.instances.tints(slice(6, 12)))


def test_too_many_vertices_are_refused_before_any_is_made():
    scatter = Scatter([Part(strip(5000)), Part(strip(500))], copies(range(0, 2001, 100)))
    with pytest.raises(AssetgenError, match="22,000,000 vertices over all LODs"):
        geometry.merge_scatters(Asset(scatter))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("channel", [0, 2])
def test_the_preview_shows_a_merged_tint(channel):
    cube = geometry.box(1, 1, 1)
    instances = copies((0, 1), lean=0)
    instances.records["position"] = 0
    instances.records["tint"] = 128 * np.eye(4)[channel]
    seen = picture(geometry.merge_scatters(Asset(Scatter([Part(cube)], instances))), size=(64, 64))
    middle = np.asarray(seen, float)[30:34, 30:34, :3].mean(axis=(0, 1))
    assert middle[channel] > 2 * np.delete(middle, channel).max()
