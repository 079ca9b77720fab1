"""The grid's guarantees, read from rendered pixels."""

import numpy as np
import pytest

from assetgen import Asset, Grid, Material, Part, geometry
from tests.shader import picture
from tests.sheets import facing, linear, sheet

pytestmark = pytest.mark.usefixtures("gl")


def white_on_black(**controls):
    return Grid(**{"line_colour": "#ffffff", "background_colour": "#000000"} | controls)


def row(grid, *, y=0.4, span=6.0, normal=(0, 0, 1), **view):
    """The share of line in each pixel of one row, and the pixels' X."""
    pixels, x = facing(sheet(4 * span, normal), grid, span=span, **view)
    return linear(pixels)[np.abs(-x - y).argmin(), :, 0], x


def line_at(share, x, where, reach=0.2):
    """The middle and width of the line near `where`."""
    near = share * (np.abs(x - where) < reach)
    return near @ x / near.sum(), near.sum() * (x[1] - x[0])


@pytest.mark.parametrize("axis", [0, 1])
def test_lines_fall_on_multiples_and_the_origins_is_as_wide(axis):
    cells = (0.75, 1.25, 0.3)
    pixels, x = facing(sheet(20), white_on_black(cell_size=cells, thickness=0.1), span=6)
    shares = linear(pixels)[..., 0]
    share = shares[112] if axis == 0 else shares[::-1, 112]
    for where in np.arange(-2, 3) * cells[axis]:
        assert line_at(share, x, where) == pytest.approx((where, 0.1), abs=0.003)
    assert share.sum() * (x[1] - x[0]) == pytest.approx(0.1 * (9, 5)[axis], rel=0.02)


def test_edges_are_antialiased():
    share, x = row(white_on_black(thickness=0.13))
    exact = np.clip((0.065 - np.abs(x - x.round())) / (x[1] - x[0]) + 0.5, 0, 1)
    assert np.count_nonzero((share > 0.05) & (share < 0.95)) >= 7
    assert share == pytest.approx(exact, abs=0.01)


def test_a_line_thinner_than_a_pixel_is_dimmed_and_never_lost():
    share, x = row(white_on_black(thickness=0.004))
    assert share.max() <= 0.004 / (x[1] - x[0]) + 0.002
    for where in range(-3, 4):
        assert line_at(share, x, where)[1] == pytest.approx(0.004, rel=0.05)


@pytest.mark.parametrize("pixels_a_cell", [2.1, 1.3, 0.97, 0.2])
def test_lines_fade_to_their_mean_before_moire(pixels_a_cell):
    _, x = row(Grid())
    cell = pixels_a_cell * (x[1] - x[0])
    grid = white_on_black(cell_size=(cell,) * 3, thickness=cell / 5)
    shares = linear(facing(sheet(20), grid, span=6)[0])
    assert np.abs(shares - (1 - 0.8**2)).max() < 0.01


@pytest.mark.parametrize(("space", "where", "width"), [("world", 0, 0.1), ("object", 0.3, 0.15)])
def test_a_world_grid_stays_put_and_an_object_grid_follows(space, where, width):
    pose = geometry.poses(at=(0.3, 0, 0), scale=1.5)
    share, x = row(white_on_black(space=space, thickness=0.1), pose=pose)
    assert line_at(share, x, where, 0.5) == pytest.approx((where, width), abs=0.003)


@pytest.mark.parametrize(
    ("normal", "ruled"),
    [((0, 0.6, 0.8), "xy"), ((0, 0.8, 0.6), "x"), ((0.8, 0, 0.6), "y"), ((0, 0.7, 0.7), "x")],
)
def test_it_projects_along_the_nearest_axis(normal, ruled):
    pose = geometry.poses(at=(0, 0, -0.5))
    pixels, _ = facing(sheet(20, normal), white_on_black(thickness=0.1), span=6, pose=pose)
    lines = pixels[..., 0] > 0.9
    assert (lines.all(axis=0).any(), lines.all(axis=1).any()) == ("x" in ruled, "y" in ruled)
    assert lines.mean() < 0.25


def test_major_lines_have_their_own_width():
    share, x = row(white_on_black(thickness=0.05, major_every=2, major_thickness=0.2))
    widths = [line_at(share, x, where)[1] for where in range(-2, 3)]
    assert widths == pytest.approx([0.2, 0.05, 0.2, 0.05, 0.2], abs=0.004)


@pytest.mark.parametrize(
    ("turn", "across"), [(0, (1, 0, 0)), (90, (0, 0, 1))], ids=["wall along X", "wall along Z"]
)
def test_axes_take_their_colours(turn, across):
    rgb = {"x_colour": "#ff0000", "y_colour": "#00ff00", "z_colour": "#0000ff"}
    grid = white_on_black(space="object", axes=True, major_thickness=0.2, **rgb)
    mesh = geometry.transform(sheet(20), geometry.poses(turn=turn))
    pixels, _ = facing(mesh, grid, span=6, pose=geometry.poses(turn=-turn))
    assert pixels[100, 30, :3] == pytest.approx(across, abs=0.01)
    assert pixels[30, 100, :3] == pytest.approx((0, 1, 0), abs=0.01)


@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.parametrize("cell", [1, 0.01])
def test_transparent_leaves_only_the_lines_from_either_side(turn, cell):
    grid = Grid(transparent=True, cell_size=(cell,) * 3, thickness=cell / 20, line_colour="#ff8000")
    pixels, _ = facing(sheet(20), grid, span=6.72, pose=geometry.poses(turn=turn))
    assert pixels[..., 3].mean() == pytest.approx(1 - 0.95**2, rel=0.03)
    assert np.abs(pixels[pixels[..., 3] > 0, :3] - (1, 128 / 255, 0)).max() < 0.01


def test_it_is_unlit_until_given_shading():
    def shades(shading):
        grid = Grid(thickness=0, background_colour="#808080", shading=shading)
        asset = Asset(Part(geometry.box(1, 1, 1), Material(grid)))
        pixels = picture(asset, azimuth=40, elevation=30, backdrop=False)
        return pixels[[45, 100, 100], [80, 55, 105], 0] * 255

    assert shades(0) == pytest.approx([128] * 3, abs=1)
    top, front, side = shades(0.8)
    assert top == pytest.approx(128, abs=1) and top - 10 > front > side + 10
