"""pyrender's Viewer, with our renderer and a panel."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

import pyglet
from imgui_bundle import ImVec2, imgui
from imgui_bundle.python_backends import pyglet_backend
from OpenGL import GL

from assetgen.renderer import cocoa
from assetgen.renderer.adapter import window_class
from assetgen.renderer.backend import NEEDED_VERSION, brief
from assetgen.viewer import theme
from assetgen.viewer.canvas import Canvas
from assetgen.viewer.panel import BAR_HEIGHT, WIDTH, Panel
from assetgen.viewer.state import ViewerState
from assetgen.viewer.viewport import Viewport

_SIZE, _SMALLEST = (1280, 760), (800, 400)
_FRAME_SECONDS, _WATCH_SECONDS = 1 / 60, 0.15
_TURN_SECONDS = 1e-4


class NoWindow(Exception):
    """The display, or OpenGL on it, is out of reach."""


class _Gui(pyglet_backend.PygletProgrammablePipelineRenderer):  # type: ignore[name-defined]
    """Gives imgui the pointer in points, which follow the display's scale, and keys in order."""

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        window = self._window
        self.io.add_mouse_pos_event(x / window.scale, (window.height - y) / window.scale)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._end_frame_before(symbol)
        super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._end_frame_before(symbol)
        super().on_key_release(symbol, modifiers)

    def _end_frame_before(self, symbol: int) -> None:
        """In a slow frame, imgui would see V pressed and Ctrl let go together, and not paste.

        It changes no key twice in a frame, so a tap of a spare one holds the modifier back.
        """
        if pyglet.window.key.LSHIFT <= symbol <= pyglet.window.key.RCOMMAND:
            self.io.add_key_event(imgui.Key.f24, True)
            self.io.add_key_event(imgui.Key.f24, False)


@contextmanager
def _quick_turns() -> Iterator[None]:
    """Each GL call hands the interpreter to a rebuild, which would keep it for 5 ms every time."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@contextmanager
def _ctrl_c_after_loop() -> Iterator[None]:
    """Defers Ctrl-C until the event loop ends, since Cocoa's callbacks would swallow it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def leave(*_: object) -> None:
        # The next one is not put off, in case this frame never ends.
        signal.signal(signal.SIGINT, earlier)
        pyglet.app.exit()

    earlier = signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        pressed = signal.signal(signal.SIGINT, earlier) is not leave
    if pressed:
        signal.raise_signal(signal.SIGINT)


class Window(window_class()):  # type: ignore[misc]
    def __init__(self, state: ViewerState) -> None:
        """Returns when the window has closed."""
        self._state, self._session = state, state.session
        super().__init__(_SIZE)
        state.finish()

    def run_window(self) -> None:
        if sys.platform == "darwin":
            cocoa.come_forward()
        try:
            config = pyglet.gl.Config(double_buffer=True, major_version=4, minor_version=1)
            pyglet.window.Window.__init__(self, *_SIZE, "assetgen", resizable=True, config=config)
        except Exception as error:  # Each of pyglet's platforms raises its own kinds.
            raise NoWindow(f"it needs a display with OpenGL 4.1 ({brief(error)})") from error
        if not (driver := self.context.get_info()).have_version(*NEEDED_VERSION):
            cause = f"{driver.get_renderer()} has only version {driver.get_version_string()}"
            self.close()
            raise NoWindow(f"it needs a display with OpenGL 4.1 ({cause})")
        self._fit_display()
        gui = imgui.create_context()
        imgui.get_io().set_ini_filename(None)
        theme.apply()
        self._gui = _Gui(self)
        self._canvas = Canvas()
        self.adopt(self._canvas.renderer)
        self._viewport = Viewport(self._state, self._canvas, pyglet.app.exit)
        self._panel = Panel(self._viewport)
        self._last_frame = perf_counter()
        pyglet.clock.schedule_interval(self._look_at_files, _WATCH_SECONDS)
        try:
            with _ctrl_c_after_loop(), _quick_turns():
                pyglet.app.run(_FRAME_SECONDS)
        finally:
            pyglet.clock.unschedule(self._look_at_files)
            self._gui.shutdown()
            imgui.destroy_context(gui)
            super().on_close()

    def _fit_display(self) -> None:
        # Only macOS takes a window's size in points.
        scale = 1 if sys.platform == "darwin" else self.scale
        self.set_minimum_size(*(round(side * scale) for side in _SMALLEST))
        if scale != 1:
            room = (0.9 * self.screen.width, 0.9 * self.screen.height)
            sides = zip(_SIZE, room, strict=True)
            self.set_size(*(round(min(side * scale, most)) for side, most in sides))

    def _look_at_files(self, seconds: float) -> None:
        self._state.session.look_at_files()
        self._canvas.look_at_files()

    def draw_frame(self) -> None:
        state, io, now = self._state, imgui.get_io(), perf_counter()
        io.delta_time, self._last_frame = max(now - self._last_frame, 1e-4), now
        built = state.session.built
        state.update(io.delta_time, held=imgui.is_any_item_active() and not io.want_text_input)
        if state.session.built is not built:
            state.player.settle(state.session.built)
        state.session.prepare = self._canvas.prepare
        if state.session is not self._session:
            self._session, self._canvas.orbit = state.session, None
        io.display_size = ImVec2(self.width / self.scale, self.height / self.scale)
        io.display_framebuffer_scale = ImVec2(self.scale, self.scale)
        width, height = max(io.display_size.x, _SMALLEST[0]), max(io.display_size.y, _SMALLEST[1])
        imgui.new_frame()
        with theme.pane("side", 0, 0, WIDTH, height):
            self._panel.side(state)
        with theme.pane("bar", WIDTH, height - BAR_HEIGHT, width - WIDTH, BAR_HEIGHT):
            self._panel.bar(state)
        with theme.pane("picture", WIDTH, 0, width - WIDTH, height - BAR_HEIGHT):
            self._viewport.draw()
        imgui.render()
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        # imgui puts back the program that it finds, which a reload may have deleted.
        GL.glUseProgram(0)
        self._gui.render(imgui.get_draw_data())
        if (title := self._title()) != self.caption:
            self.set_caption(title)

    def _title(self) -> str:
        """The window's title, which shows a rebuild's state even while an editor covers it."""
        session = self._state.session
        seed = "" if session.seed is None else f", seed {session.seed}"
        status = self._state.activity.lower() or ("mistake" if self._viewport.mistake else "")
        return f"{session.name}{seed}{status and f' ({status})'} - assetgen"

    def on_close(self) -> None:
        pyglet.app.exit()

    def on_deactivate(self) -> None:
        """Releases all keys, since one that is let go in another window would stay down."""
        if self.has_renderer:
            imgui.get_io().clear_events_queue()
            imgui.get_io().clear_input_keys()

    def _left_to_imgui(self, *event: object) -> None:
        """Ignores an event. imgui gets it too, and knows whether the panel or picture is meant."""

    on_resize = on_key_press = on_mouse_press = on_mouse_drag = on_mouse_scroll = _left_to_imgui
