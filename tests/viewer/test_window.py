import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import assetgen
from tests.tools import ROOT, program
from tests.viewer.screen import FIND, FIRST_CONTROL, FIRST_LABEL, MIDDLE, difference, until

pytestmark = pytest.mark.slow

STRIPES = """
void bands_surface(Fragment f, inout Surface s) {
    float stripe = step(0.5, fract(9.0 * f.local.y - f.seconds));
    s.emission += u_bands_colour.rgb * (stripe * u_bands_glow * 0.2);
}
"""


def blue(picture):
    """Where the tuft is."""
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    return blue > 1.6 * np.maximum(red, green)


def test_a_recipe_its_bundle_and_its_still_look_the_same(view, tuft):
    folder = assetgen.build(tuft, seed=3, preview=False).folder
    shots = []
    for words in ([tuft, "--seed", "3"], [folder]):
        screen = view(*words)
        shots.append(screen.pause_at_zero())
        until(lambda s=screen: difference(s.picture(), shots[-1][60:560]) == 0, "that shot")
        screen.quit()
    assert blue(shots[0]).mean() > 0.01
    assert difference(*shots) < 0.0005
    still = assetgen.render(tuft, "still.png", seed=3, size=shots[0].shape[1::-1])
    assert difference(shots[0], np.asarray(Image.open(still))) < 0.02
    assert len(list(Path("outputs/screenshots").iterdir())) == 2


def test_it_shows_the_light_that_is_set(view, tuft):
    shown = view(tuft, "--set", "light=dusk").pause_at_zero()
    for name, alike in (("dusk", True), ("noon", False)):
        still = assetgen.render(
            tuft, "still.png", size=shown.shape[1::-1], settings={"light": name}
        )
        assert (difference(shown, np.asarray(Image.open(still))) < 0.02) == alike


def test_the_mouse_and_keys_move_the_camera_the_clock_and_the_capsule(view, tuft):
    screen = view(tuft)
    first = screen.picture()
    until(lambda: difference(first, screen.picture()) > 0.002, "the wind")
    home = screen.pause_at_zero()

    def after(undo):
        changed = screen.shot()
        screen.do("key", *undo.split())
        assert difference(home, changed) > 0.002
        assert difference(home, screen.shot()) == 0
        return changed

    screen.drag(MIDDLE, (1000, 420))
    after("f")
    screen.drag(MIDDLE, (MIDDLE[0] + 100, MIDDLE[1]), button=2)
    moved = np.nonzero(blue(after("f")))[1].mean() - np.nonzero(blue(home))[1].mean()
    assert 85 < moved < 115
    screen.click(MIDDLE, button=5)
    assert blue(after("f")).sum() < 0.9 * blue(home).sum()
    screen.do("key", "m")
    after("shift+m")
    screen.do("key", "l", "l")
    assert blue(after("l")).sum() < 0.5 * blue(home).sum()
    screen.do("key", *["period"] * 4)
    after("comma " * 5)
    screen.do("key", "c")
    standing = screen.shot()
    screen.do("keydown", "d")
    until(lambda: difference(standing[60:560], screen.picture()) > 0.02, "the capsule walk")
    screen.do("keyup", "d")
    assert difference(standing, home) > 0.02
    screen.quit()


def test_tuning_never_freezes_and_the_printed_command_rebuilds_the_export(view, tuft):
    screen = view(tuft, "--set", 'label=it\'s "a" $HOME; b', "--out", "my game")
    home = screen.pause_at_zero()
    screen.find("height")
    Path("hold").touch()
    screen.click(FIRST_CONTROL)
    screen.do("key", "bracketright")
    screen.titled("tuft, seed 1 (building)")
    assert difference(home, screen.shot()) == 0

    # The recipe is still stuck, so this cannot be a rebuild.
    screen.find("wind.lean")
    screen.click((170, FIRST_CONTROL[1]))
    assert difference(home, screen.shot()) > 0.01
    screen.click(FIRST_LABEL, button=3)
    assert difference(home, screen.shot()) == 0
    screen.click((170, FIRST_CONTROL[1]))
    Path("hold").unlink()
    screen.titled("tuft, seed 1")

    screen.export()
    screen.quit()
    (command,) = [line for line in screen.printed.splitlines() if " build " in line]
    exported = Path("my game").rename("exported") / "tuft"
    manifest = json.loads((exported / "manifest.json").read_text("utf-8"))["origin"]
    assert manifest["seed"] == 1
    assert 1 < manifest["parameters"]["height"] < 1.3
    assert manifest["parameters"]["label"] == 'it\'s "a" $HOME; b'
    assert manifest["effects"]["wind.lean"] < -0.5
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        f"{command} --no-preview", shell=True, check=True, env=os.environ | {"PATH": path}
    )
    rebuilt = [each for each in Path("my game/tuft").rglob("*.*") if each.name != "manifest.json"]
    assert any(each.suffix == ".glb" for each in rebuilt)
    for file in rebuilt:
        assert file.read_bytes() == (exported / file.relative_to("my game/tuft")).read_bytes()
    assert (exported / "preview.png").is_file()


def test_saved_files_reload_and_a_mistake_keeps_the_last_good_asset(view, tuft):
    # `python -m` finds this copy first, so the real shaders stay as they are.
    shutil.copytree(ROOT / "assetgen", "assetgen")
    screen = view(tuft)
    good = screen.pause_at_zero()
    shader = Path("assetgen/renderer/shaders/finish.frag")
    enlarged = ("0.5 * v_screen", "0.25 * v_screen")
    stock, darker = (
        Path("assetgen/effects/foliage/foliage.glsl"),
        ("s.albedo, u_", "0.2 * s.albedo, u_"),
    )
    for file, edit in ((tuft, ("#3050e0", "#e0d030")), (shader, enlarged), (stock, darker)):
        source = file.read_text("utf-8")
        file.write_text(f"{source}\n)(", "utf-8")
        screen.titled("tuft, seed 0 (mistake)")
        until(screen.alarmed, "the message")
        screen.do("key", "period")
        assert difference(good, screen.shot()) > 0
        screen.do("key", "comma")
        assert difference(good, screen.shot()) == 0
        file.write_text(source.replace(*edit), "utf-8")
        screen.titled("tuft, seed 0")
        until(lambda: not screen.alarmed(), "the message go")
        earlier, good = good, screen.shot()
        assert difference(earlier, good) > 0.01
    screen.quit()


def test_a_users_effect_has_sliders_and_reloads_and_a_mistake_keeps_it(view, in_scratch_folder):
    assetgen.new("bands", effect=True)
    glsl, python = Path("effects/bands/bands.glsl"), Path("effects/bands/effect.py")
    glsl.write_text(STRIPES, "utf-8")
    screen = view("bands")
    plain = screen.pause_at_zero()
    screen.find("bands.glow")
    screen.click((300, FIRST_CONTROL[1]))
    good = screen.shot()
    assert difference(plain, good) > 0.01

    colour = re.search(r'"#\w{6}"', python.read_text("utf-8"))[0]
    for file, edit in ((glsl, ("9.0", "23.0")), (python, (colour, '"#ff00ff"'))):
        source = file.read_text("utf-8")
        file.write_text(f"{source}\n)(", "utf-8")
        screen.titled("bands, seed 0 (mistake)")
        until(screen.alarmed, "the message")
        screen.do("key", *["period"] * 3)
        assert difference(good, screen.shot()) > 0
        screen.do("key", *["comma"] * 4)
        assert difference(good, screen.shot()) == 0
        file.write_text(source.replace(*edit), "utf-8")
        screen.titled("bands, seed 0")
        until(lambda: not screen.alarmed(), "the message go")
        earlier, good = good, screen.shot()
        assert difference(earlier, good) > 0.01
    screen.quit()


def test_an_effect_that_starts_out_broken_draws_once_it_is_mended(view, in_scratch_folder):
    assetgen.new("bands", effect=True)
    glsl = Path("effects/bands/bands.glsl")
    glsl.write_text(STRIPES.replace("fract", "frac"), "utf-8")
    screen = view("bands", attach=False)
    screen.window = until(lambda: screen.do("search", "--name", "mistake"), "the mistake")
    glsl.write_text(STRIPES, "utf-8")
    screen.attach().titled("bands, seed 0")
    screen.quit()


def test_python_can_view_after_it_has_drawn_without_a_window(python, tuft):
    script = "import assetgen, sys; assetgen.doctor(); assetgen.view(sys.argv[1], seed=4)"
    screen = python("-c", script, tuft)
    screen.titled("tuft, seed 4")
    screen.quit()


def test_the_panel_and_the_pointer_follow_the_display_scale(python, tuft):
    script = """
import sys, assetgen, pyglet
pyglet.options["shadow_window"] = False
from pyglet.display.xlib import XlibScreen, XlibScreenXinerama, XlibScreenXrandr
for screen in (XlibScreen, XlibScreenXinerama, XlibScreenXrandr):
    screen.get_dpi = lambda self: 144
assetgen.view(sys.argv[1])
"""
    screen = python("-c", script, tuft)
    # On this small screen the window has its least width and nine tenths of the height.
    assert screen.shot().shape[:2] == pytest.approx((684 - 70, 1200 - 540), abs=1)
    screen.retype([round(1.5 * each) for each in FIND], "twin")
    screen.click((248, round(1.5 * FIRST_CONTROL[1])))
    screen.export()
    screen.quit()
    assert "twin=true" in screen.printed


def test_ctrl_c_closes_the_window_and_then_reaches_the_caller(python, tuft):
    script = """
import signal, sys, assetgen
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    assetgen.view(sys.argv[1])
except KeyboardInterrupt:
    import pyglet
    print(len(pyglet.app.windows), "open", signal.getsignal(signal.SIGINT).__name__)
"""
    screen = python("-c", script, tuft)
    screen.process.send_signal(signal.SIGINT)
    assert screen.process.wait(90) == 0
    assert screen.printed.strip() == "0 open default_int_handler"


def test_a_display_that_is_not_there_points_to_render(gl, tuft):
    program("Xvfb")
    command = [sys.executable, "-m", "assetgen", "view", tuft]
    ran = subprocess.run(command, env=os.environ | {"DISPLAY": "none"}, capture_output=True)
    assert ran.returncode == 1
    assert b"No window" in ran.stderr and b" render " in ran.stderr
    assert b"Traceback" not in ran.stderr


def test_each_kind_of_control_sets_its_parameter(view, tuft):
    screen = view(tuft)
    screen.pause_at_zero()
    box = (165, FIRST_CONTROL[1])
    for name in ("twin", "gap"):
        screen.find(name)
        screen.click(box)
    for name, typed in (("foliage.tint", "#e03020"), ("pair", "4,0.5")):
        screen.find(name)
        screen.retype(FIRST_CONTROL, typed)
    screen.find("label")
    screen.click(FIRST_CONTROL)
    screen.do("type", "old")
    screen.do("keydown", "ctrl", "sleep", 0.4)
    with screen.in_one_frame():
        screen.do("keydown", "a", "keyup", "ctrl", "keyup", "a")
    screen.do("type", "new")
    screen.do("key", "Return")
    screen.find("kind")
    screen.click(FIRST_CONTROL)
    screen.shot()  # The list has opened by then.
    screen.click((FIRST_CONTROL[0], FIRST_CONTROL[1] + 52))
    screen.export()
    screen.quit()
    for setting in ("twin=true", "gap=2.0", "foliage.tint=#e03020", "pair=4,0.5", "kind=b"):
        assert setting in screen.printed
    assert " label=new " in screen.printed
