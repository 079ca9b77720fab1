"""A bundle under its own light, with the sky behind it, in the preview and in each engine."""

import json
from dataclasses import replace

import numpy as np

from assetgen import Asset, Light, Material, Part, Plain, Shot, geometry
from tests.engines.three.browser import decoded

SIZE = (240, 136)
# Rows and columns of the yard's picture.
SKY, NEAR_GROUND, FAR_GROUND = np.s_[:55, :80], np.s_[110:, :40], np.s_[73:77, :80]
# The gap allowed in each. Against a low sun, the engines' far ground keeps a little sheen.
CLOSE = (SKY, 2), (NEAR_GROUND, 6), (FAR_GROUND, 8)


def yard(preset, **changes):
    """A wall near the camera and a tower far off, on wide ground."""
    light, grey = Light.preset(preset, contact=0, **changes), Material(Plain(tint="#909080"))
    ground = geometry.heightfield(np.zeros((9, 9)), 600, 600)
    parts = Part(ground, grey), Part(geometry.box(2, 2, 0.2), grey, at=(1, 0, -12))
    tower = Part(geometry.box(12, 20, 6), grey, at=(30, 0, -90))
    # Software GL misdraws a triangle that has a corner in the camera's own plane.
    return Asset(*parts, tower, light=light, shot=Shot((0, 3, -0.7), (0, 3, -10)))


def previewed(pair, asset=None, **view):
    """Another `asset` lends its light."""
    from assetgen.renderer.context import context
    from assetgen.renderer.scene import Scene

    class Shaftless(Scene):
        # Shafts and rays are the preview's alone.
        shaft_strength = 0.0

    bare = pair._scene({"size": SIZE, "mode": "shaded"} | view)
    # Well below any ground of the bundle's, since the engines have none of their own.
    layout = replace(bare.layout, floor=-20.0)
    layout = replace(layout, light=(asset or pair.asset).lit_by)
    scene = Shaftless(layout, replace(bare.view, backdrop=True))
    return context().current_renderer().frame(scene)[..., :3].astype(float)


def in_three(pair, before="", after="", **view):
    """`before` and `after` are scripts, round the call that makes `light`."""
    script = f"""
        scene.remove(...scene.children.filter((each) => each.isLight));
        const {{ addLight }} = await import("/module/light.js");
        {before};
        const light = await addLight(world, scene, bundle);
        try {{
          {after};
          renderer.render(scene, camera);
          return renderer.domElement.toDataURL().split(",")[1];
        }} finally {{
          light.dispose();
        }}
    """
    return decoded(pair.run(script, **{"size": SIZE, "mode": "shaded"} | view))


def in_godot(pair, renderer, after="", scene="environment.tscn", **view):
    """`after` is a script of one line, which sees the scene as `light`."""
    address = json.dumps(pair.project.address(pair.folder / scene))
    script = f"""
        view.transparent_bg = false
        view.get_camera_3d().environment = null
        var light: Node = load({address}).instantiate()
        view.add_child(light)
        {after}
    """
    return pair.godot(renderer, script=script, **{"size": SIZE} | view)[..., :3]


def gap(first, second, region=np.s_[:]):
    """The mean difference there, out of 255, in each pixel's worst channel."""
    return np.abs(first - second)[region].max(axis=2).mean()
