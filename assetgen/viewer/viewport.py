"""The picture, what is written over it, and the mouse and keys that act on it."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from imgui_bundle import ImVec2, imgui

from assetgen.asset.light import Preset
from assetgen.viewer import theme
from assetgen.viewer.canvas import SWATCH_SIDE, Canvas
from assetgen.viewer.outline import Row
from assetgen.viewer.state import ViewerState

_MARGIN = 12
_TIME_STEP = 1 / 30
_LONGEST_STRIDE_SECONDS = 0.25
_PIXELS_A_NOTCH = 30
_BUTTONS = (
    imgui.ButtonFlags_.mouse_button_left
    | imgui.ButtonFlags_.mouse_button_middle
    | imgui.ButtonFlags_.mouse_button_right
)
_HINT = "Drag orbits   Shift-drag pans   Wheel zooms   G walks   H for all keys"
_WALKING_HINT = "WASD walks   Drag looks   Shift runs   Wheel sets the pace   Esc leaves"
_KEYS = """\
Space: pause or play
Comma, full stop: step time
Square brackets: previous or next seed
Page Up and Page Down: through a library
M: next mode
L: next LOD
G: walk at eye height
W A S D, or arrows: walk, and run with Shift
C: show or hide the capsule
F: frame the selected row, or the asset
V: hide or show the selected row
1 to 6: light presets, and 0: its own light
P: screenshot
E: export, and print the command
Ctrl+click a slider: type a value
Ctrl+Z, Ctrl+Y: undo, redo
Ctrl+Q: quit"""


class Viewport:
    def __init__(self, state: ViewerState, canvas: Canvas, close: Callable[[], None]) -> None:
        self._state, self._canvas, self._close = state, canvas, close
        self._helping = self._shooting = False
        self._drag = imgui.MouseButton_.left

    def screenshot(self) -> None:
        """Asks for a screenshot after the next draw, which has every change so far."""
        self._shooting = True

    def toggle_walking(self) -> None:
        player, orbit = self._state.player, self._canvas.orbit
        if player.is_walking:
            player.stop_walking()
        elif orbit:
            player.start_walking(self._state.session.built, orbit)

    def go_to(self, row: Row | None) -> None:
        """Frames a row of the list, or else the whole asset."""
        state, orbit = self._state, self._canvas.orbit
        if state.player.is_walking:
            state.player.stop_walking()
        if not (row and orbit):
            self._canvas.orbit = None
        elif (bounds := state.session.outline.bounds(row, orbit.pose[:3, 3])) is not None:
            orbit.frame(bounds, state.session.built.layout.field_of_view)

    @property
    def mistake(self) -> str:
        kept = "\n".join(filter(None, (self._state.session.mistake, self._canvas.mistake)))
        shown = kept and f"{kept.strip()}\n\nThis is the last good asset."
        return "\n\n".join(filter(None, (self._state.refusal, shown)))

    def draw(self) -> None:
        """Fills the current pane."""
        state, canvas, io = self._state, self._canvas, imgui.get_io()
        corner, size = imgui.get_window_pos(), imgui.get_window_size()
        imgui.set_cursor_screen_pos(corner)
        imgui.invisible_button("picture", size, _BUTTONS)
        self._mouse(size.y)
        self._keys()
        scale = io.display_framebuffer_scale
        view = state.view((round(size.x * scale.x), round(size.y * scale.y)))
        canvas.show(state.session, view, state.player.pose, may_rest=self._may_rest())
        if self._shooting and canvas.picture:
            self._shooting = False
            with state.attempt():
                state.save_screenshot(canvas.picture.read())

        draw = imgui.get_window_draw_list()
        draw.push_clip_rect(corner, corner + size)
        if canvas.picture:
            picture = imgui.ImTextureRef(int(canvas.picture.colour.id))
            draw.add_image(picture, corner, corner + size, ImVec2(0, 1), ImVec2(1, 0))
        margin = ImVec2(_MARGIN, _MARGIN)
        self._overlay(corner + margin, corner + size - margin)
        draw.pop_clip_rect()

    def _may_rest(self) -> bool:
        """Whether a slow picture may skip frames: not while the pointer is over it, or for P."""
        steered = imgui.is_item_hovered() or imgui.is_item_active()
        return not self._shooting and (self._state.session.busy or not steered)

    def _overlay(self, low: ImVec2, high: ImVec2) -> None:
        state, canvas, widest = self._state, self._canvas, max(high.x - low.x - 20, 1)
        if canvas.swatch:
            flat, side = imgui.ImTextureRef(int(canvas.swatch.id)), ImVec2(SWATCH_SIDE, SWATCH_SIDE)
            imgui.get_window_draw_list().add_image(flat, low, low + side)
        cost = f"{canvas.milliseconds:.1f} ms    {canvas.renderer.triangles_drawn:,} triangles"
        theme.label(cost, ImVec2(high.x, low.y), ImVec2(1, 0), widest)
        if self._helping:
            theme.label(_KEYS, ImVec2(high.x, low.y + 38), ImVec2(1, 0), widest)
        if state.activity:
            theme.label(f"{state.activity}...", low, ImVec2(0, 0), widest)
        hint = _WALKING_HINT if state.player.is_walking else _HINT
        ground = theme.ALARM if self.mistake else theme.GLASS
        text = self.mistake[:1500] or state.note[:1500] or hint
        theme.label(text, ImVec2(low.x, high.y), ImVec2(0, 1), widest, ground)

    def _mouse(self, height: float) -> None:
        io, orbit, buttons = imgui.get_io(), self._canvas.orbit, imgui.MouseButton_
        if not orbit:
            return
        player = self._state.player
        if imgui.is_item_hovered() and io.mouse_wheel:
            (player.quicken if player.is_walking else orbit.zoom)(io.mouse_wheel)
        if imgui.is_item_activated():
            pressed = filter(imgui.is_mouse_down, (buttons.right, buttons.middle))
            self._drag = next(pressed, buttons.middle if io.key_shift else buttons.left)
        # In a slow frame, the last move and the release arrive together.
        elif imgui.is_item_active() or imgui.is_item_deactivated():
            right, down = io.mouse_delta.x, io.mouse_delta.y
            if player.is_walking:
                player.look(right, down)
            elif self._drag == buttons.left:
                orbit.turn(right, down)
            elif self._drag == buttons.middle:
                lens = self._state.session.built.layout.field_of_view
                orbit.pan(right / height, down / height, lens)
            else:
                orbit.zoom((right - down) / _PIXELS_A_NOTCH)

    def _keys(self) -> None:
        state, io, key = self._state, imgui.get_io(), imgui.Key
        for each, action in self._actions().items():
            pressed = imgui.is_key_pressed(each, repeat=each in (key.comma, key.period))
            # A text field takes all keys, and has an undo of its own.
            if pressed and (not io.want_text_input or each == key.q):
                with state.attempt():
                    action()
        right = _held(key.d, key.right_arrow) - _held(key.a, key.left_arrow)
        ahead = _held(key.w, key.up_arrow) - _held(key.s, key.down_arrow)
        orbit, is_typing = self._canvas.orbit, io.want_text_input or io.key_ctrl
        if (right or ahead) and orbit and not is_typing:
            seconds = min(io.delta_time, _LONGEST_STRIDE_SECONDS)
            built = state.session.built
            state.player.walk(built, orbit.azimuth, right, ahead, seconds, io.key_shift)

    def _actions(self) -> dict[imgui.Key, Callable[[], None]]:
        state, session, io, key = self._state, self._state.session, imgui.get_io(), imgui.Key
        row, step = session.outline.by_name.get(session.selected), -1 if io.key_shift else 1
        if io.key_ctrl or io.key_super:
            return {
                key.q: self._close,
                key.z: lambda: session.step_history(-step),
                key.y: lambda: session.step_history(1),
            }
        actions: dict[imgui.Key, Callable[[], None]] = {
            key.space: lambda: setattr(state, "playing", not state.playing),
            key.comma: lambda: state.scrub(state.time - _TIME_STEP),
            key.period: lambda: state.scrub(state.time + _TIME_STEP),
            key.left_bracket: lambda: state.session.step_seed(-1),
            key.right_bracket: lambda: state.session.step_seed(1),
            key.page_up: lambda: state.step_target(-1),
            key.page_down: lambda: state.step_target(1),
            key.m: lambda: state.step_mode(step),
            key.l: lambda: state.step_lod(step),
            key.c: lambda: state.player.toggle(session.built),
            key.f: lambda: self.go_to(row),
            key.v: lambda: session.toggle(row) if row else session.show_all(),
            key.g: self.toggle_walking,
            key.escape: state.player.stop_walking,
            key.h: lambda: setattr(self, "_helping", not self._helping),
            key.p: self.screenshot,
            key.e: state.export,
        }
        for digit, preset in enumerate((None, *get_args(Preset))):
            actions[getattr(key, f"_{digit}")] = partial(session.light, preset)
        return actions


def _held(*keys: imgui.Key) -> int:
    return any(map(imgui.is_key_down, keys))
