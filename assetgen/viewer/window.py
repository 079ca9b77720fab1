"""pyrender's Viewer, with our renderer and a panel."""

from time import perf_counter

import pyglet
import pyrender
from imgui_bundle import imgui
from imgui_bundle.python_backends import pyglet_backend
from OpenGL import GL

from assetgen.viewer import theme
from assetgen.viewer.canvas import Canvas
from assetgen.viewer.desk import Desk
from assetgen.viewer.panel import BAR_HEIGHT, WIDTH, Panel
from assetgen.viewer.viewport import Viewport

_SIZE, _SMALLEST = (1280, 760), (800, 400)
_FRAME_SECONDS, _WATCH_SECONDS = 1 / 60, 0.15


class NoWindow(Exception):
    """The display, or OpenGL on it, is out of reach."""


class Window(pyrender.Viewer):
    def __init__(self, desk: Desk) -> None:
        """Returns when the window has closed."""
        self._desk, self._session = desk, desk.session
        # The canvas has the real scene, which each rebuild replaces.
        super().__init__(pyrender.Scene(), _SIZE)
        desk.finish()

    def _init_and_start_app(self) -> None:
        # Until there is a canvas, this turns away the events of a window that is opening.
        self._renderer = None
        try:
            config = pyglet.gl.Config(double_buffer=True, major_version=4, minor_version=1)
            pyglet.window.Window.__init__(self, *_SIZE, "assetgen", resizable=True, config=config)
        except Exception as error:  # Each of pyglet's platforms raises its own kinds.
            raise NoWindow(str(error) or "the display has no OpenGL 4.1") from error
        self.set_minimum_size(*_SMALLEST)
        gui = imgui.create_context()
        imgui.get_io().set_ini_filename(None)
        theme.apply()
        self._gui = pyglet_backend.create_renderer(self)  # type: ignore[attr-defined]
        self._canvas = Canvas()
        self._renderer = self._canvas.renderer
        self._viewport = Viewport(self._desk, self._canvas, pyglet.app.exit)
        self._panel = Panel(self._viewport.screenshot)
        self._last_frame = perf_counter()
        pyglet.clock.schedule_interval(self._look_at_files, _WATCH_SECONDS)
        try:
            pyglet.app.run(_FRAME_SECONDS)
        finally:
            pyglet.clock.unschedule(self._look_at_files)
            self._gui.shutdown()
            imgui.destroy_context(gui)
            super().on_close()

    def _look_at_files(self, seconds: float) -> None:
        self._desk.session.look_at_files()
        self._canvas.look_at_files()

    def _render(self) -> None:
        desk, io, now = self._desk, imgui.get_io(), perf_counter()
        io.delta_time, self._last_frame = max(now - self._last_frame, 1e-4), now
        desk.update(io.delta_time)
        if desk.session is not self._session:
            self._session, self._canvas.orbit = desk.session, None
        width, height = max(self.width, _SMALLEST[0]), max(self.height, _SMALLEST[1])
        imgui.new_frame()
        with theme.pane("side", 0, 0, WIDTH, height):
            self._panel.side(desk)
        with theme.pane("bar", WIDTH, height - BAR_HEIGHT, width - WIDTH, BAR_HEIGHT):
            self._panel.bar(desk)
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
        """Says how a save went, even while an editor covers the window."""
        session = self._desk.session
        seed = "" if session.seed is None else f", seed {session.seed}"
        state = self._desk.activity.lower() or ("mistake" if self._viewport.mistake else "")
        return f"{session.name}{seed}{state and f' ({state})'} - assetgen"

    def on_close(self) -> None:
        pyglet.app.exit()

    def on_deactivate(self) -> None:
        """A key that is let go in another window would stay down here."""
        if self._renderer:
            imgui.get_io().clear_input_keys()

    def _left_to_imgui(self, *event: object) -> None:
        """It queues input, and knows whether the panel or the picture is meant."""

    on_resize = on_key_press = on_mouse_press = on_mouse_drag = on_mouse_scroll = _left_to_imgui
