"""Runs the real shaders: vertices come back by transform feedback, pixels by rendering.

Use these only in tests that have the `gl` fixture.
"""

from dataclasses import replace

import numpy as np

from assetgen import SceneWind, Texture, geometry
from assetgen.formats.gust_map import default_wind_map
from assetgen.preview.layouts import layout_for
from assetgen.renderer.layout import Layout, Placement
from assetgen.renderer.view import Camera, View


def steady(gust):
    """A wind map that is the same everywhere."""
    return Texture(np.full((4, 4), float(gust)), "wind", tiles=True, bits=16)


def vertices(part, *, poses=None, wind=None, wind_map=None, **view):
    """World positions and normals, each (instances, vertices, 3), after the vertex shader."""
    from assetgen.renderer.readback import moved_vertices

    placement = Placement(part, geometry.poses() if poses is None else poses)
    layout = Layout(
        [placement],
        part.mesh.positions,
        wind=wind or SceneWind(),
        wind_map=wind_map or default_wind_map(),
    )
    seen = View(**view)
    (result,) = moved_vertices(layout, seen, [seen.time])
    return result[:, :, 0].astype(float), result[:, :, 1].astype(float)


def picture(subject, *, azimuth=None, elevation=None, zoom=1.0, size=(160, 160), **view):
    """RGBA in 0..1 of an asset or a layout, without supersampling. The angles are absolute."""
    from assetgen.preview.pictures import still

    layout = subject if isinstance(subject, Layout) else layout_for(subject)
    angles = {"azimuth": azimuth, "elevation": elevation}
    layout = replace(layout, **{key: value for key, value in angles.items() if value is not None})
    view = View(size=size, camera=Camera(zoom=zoom), **{"supersample": False} | view)
    return still(layout, view) / 255
