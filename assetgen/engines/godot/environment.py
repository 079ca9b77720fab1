"""A bundle's light as a scene that a level may take: sky, fog, ambient light and a sun."""

from typing import Any

import numpy as np

from assetgen.asset.sky import Sky
from assetgen.bundle.pack import Packed
from assetgen.engines.godot.scripts import needed_by
from assetgen.engines.godot.shaders import SKY_INCLUDES, SKY_SHADER
from assetgen.engines.godot.text import Document, Verbatim, as_picked, built, section

# Godot's ambient light has no direction. Most of what is seen faces more up than sideways.
_AMBIENT_FROM_ABOVE = 0.85
# Godot's glow is narrower than ours, so this share of ours goes into the fog all round.
_GLOW_ALL_ROUND = 0.12
_SHADOW_DISTANCES = 60.0, 400.0
# The nearest split ends here, and each of the others is as many times further than the last.
_SHARPEST_SHADOWS = 8.0


def environment_scene(bundle: str) -> str:
    """The bundle's own scene has the bundle's name."""
    return "environment_light.tscn" if bundle.lower() == "environment" else "environment.tscn"


def environment_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    manifest, sky, up = packed.manifest, packed.runtime.sky, f"../{shared_path}"
    assert manifest.model
    material = Document("gd_resource", type="ShaderMaterial")
    values = {"shader": material.external("Shader", f"{up}/{SKY_SHADER}")}
    values |= {f"shader_parameter/{name}": value for name, value in sky.uniforms.items()}
    dome = Document("gd_resource", type="Sky")
    dome_values = {"sky_material": dome.external("Material", "sky_material.tres")}
    around = Document("gd_resource", type="Environment")
    around_values = {"sky": around.external("Sky", "sky.tres")} | _environment(sky)

    scene = Document("gd_scene")
    needed = sorted({*needed_by("sun.gd"), *needed_by("environment.gd"), *SKY_INCLUDES})
    root = {
        "environment": scene.external("Environment", "environment/environment.tres"),
        "script": scene.external("Script", f"{shared_path}/environment.gd"),
    } | scene.needing(shared_path, needed)
    size = float(np.linalg.norm(np.ptp(manifest.model.bounds, axis=0)))
    sun = {"script": scene.external("Script", f"{shared_path}/sun.gd")} | _sun(sky, size)
    return {
        environment_scene(manifest.name): scene.encode(
            section("node", root, name="Environment", type="WorldEnvironment"),
            section("node", sun, name="Sun", type="DirectionalLight3D", parent="."),
        ),
        "environment/environment.tres": around.encode(section("resource", around_values)),
        "environment/sky.tres": dome.encode(section("resource", dome_values)),
        "environment/sky_material.tres": material.encode(section("resource", values)),
    }


def _environment(sky: Sky) -> dict[str, Any]:
    below, horizon = np.array(sky.ambient_below), np.array(sky.horizon)
    ambient, ambient_energy = _picked(below + (sky.ambient_above - below) * _AMBIENT_FROM_ABOVE)
    glow = sky.glow - horizon
    fog, fog_energy = _picked(horizon + glow * _GLOW_ALL_ROUND)
    # Godot's glow has the sun's colour, and its light is pi times ours.
    sunlight = np.pi * np.array(sky.sunlight)
    scatter = (1 - _GLOW_ALL_ROUND) * glow.dot(sunlight) / max(sunlight.dot(sunlight), 1e-6)
    air = {
        "ambient_light_source": 2,  # A colour
        "ambient_light_color": ambient,
        "ambient_light_energy": ambient_energy,
        "fog_enabled": True,
        "fog_light_color": fog,
        "fog_light_energy": fog_energy,
        "fog_sun_scatter": round(max(float(scatter), 0.0), 5),
        # For the editor. In a game, environment.gd follows the camera's height.
        "fog_density": round(sky.haze_density + sky.mist_density / 2, 7),
    }
    unused = {"fog_mode": 0, "fog_height_density": 0.0, "volumetric_fog_enabled": False}
    return air | {
        "background_mode": 2,  # The sky
        "fog_sky_affect": 0.0,
        "tonemap_exposure": sky.exposure,
        # environment.gd turns it on where the renderer has it. The others would log a warning.
        "ssao_radius": 0.7,
        "ssao_intensity": 1.2,
        # Once a user changes any of these, our materials obey the Environment as others do.
        "metadata/_as_built": air | unused,
    }


def _sun(sky: Sky, size: float) -> dict[str, Any]:
    colour, energy = _picked(sky.sunlight)
    x, y, z = sky.to_sun
    reach = float(np.clip(size, *_SHADOW_DISTANCES))
    splits = (_SHARPEST_SHADOWS / reach) ** np.array([1, 2 / 3, 1 / 3])
    return {
        "rotation": built("Vector3", [-np.arcsin(min(y, 1)), np.arctan2(x, z), 0]),
        "light_color": colour,
        "energy": energy,
        "shadow_enabled": True,
        "directional_shadow_max_distance": round(reach, 1),
        **{
            f"directional_shadow_split_{n}": round(at, 4) for n, at in enumerate(splits.tolist(), 1)
        },
        "directional_shadow_blend_splits": True,
    }


def _picked(linear: Any) -> tuple[Verbatim, float]:
    """A colour that Godot's picker can show, and the energy that makes it this bright."""
    peak = float(max(*linear, 1e-6))
    return built("Color", as_picked([*np.divide(linear, peak), 1])), round(peak, 6)
