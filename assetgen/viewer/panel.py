"""The side panel, made from the declared parameters, and the bar under the picture."""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from assetgen.core.parameters import Parameter
from assetgen.renderer.view import MODES
from assetgen.viewer import theme, widgets
from assetgen.viewer.desk import Desk

WIDTH, BAR_HEIGHT = 360, 47
_LABEL_WIDTH, _FOOTER_HEIGHT = 140, 40
_TIMELINE_SECONDS = 20


class Panel:
    def __init__(self, screenshot: Callable[[], None]) -> None:
        self._screenshot = screenshot
        self._sought = ""
        self._page = 0.0

    def side(self, desk: Desk) -> None:
        self._heading(desk)
        imgui.set_next_item_width(-1)
        whole = imgui.InputTextFlags_.auto_select_all
        _, self._sought = imgui.input_text_with_hint(
            "##find", "Find a control", self._sought, whole
        )
        imgui.begin_child("controls", ImVec2(0, -_FOOTER_HEIGHT))
        sought = self._sought.strip().lower().replace(" ", "_")
        for title, group in desk.session.groups.items():
            found = [each for each in group if sought in each.name.lower()]
            if found and imgui.collapsing_header(
                title.capitalize(), imgui.TreeNodeFlags_.default_open
            ):
                for parameter in found:
                    _row(desk, parameter)
        imgui.end_child()
        imgui.spacing()
        imgui.push_style_color(imgui.Col_.button, imgui.get_style().color_(imgui.Col_.slider_grab))
        _button(desk, "Export (E)", desk.export, 100, 30)
        imgui.pop_style_color()
        imgui.same_line()
        _button(desk, "Screenshot (P)", self._screenshot, 108, 30)
        imgui.same_line()
        imgui.begin_disabled(not desk.command)
        _button(desk, "Copy command", lambda: imgui.set_clipboard_text(desk.command), -1, 30)
        imgui.end_disabled()

    def bar(self, desk: Desk) -> None:
        if imgui.button("Pause###play" if desk.playing else "Play###play", ImVec2(60, 0)):
            desk.playing = not desk.playing
        imgui.same_line()
        imgui.set_next_item_width(-250)
        # The slider covers one page of the clock, which turns only when time leaves it.
        if not self._page <= desk.time <= self._page + _TIMELINE_SECONDS:
            self._page = desk.time - desk.time % _TIMELINE_SECONDS
        end = self._page + _TIMELINE_SECONDS
        moved, time = imgui.slider_float("##time", desk.time, self._page, end, "%.2f s")
        if moved:
            desk.scrub(time)
        imgui.same_line()
        imgui.set_next_item_width(130)
        desk.mode = MODES[widgets.choice("##mode", MODES.index(desk.mode), MODES)[1]]
        imgui.same_line()
        imgui.set_next_item_width(-1)
        names = ["LOD auto", *(f"LOD {level}" for level in range(desk.levels))]
        desk.lod = widgets.choice("##lod", desk.lod + 1, names)[1] - 1

    def _heading(self, desk: Desk) -> None:
        session = desk.session
        imgui.push_font(None, 22)
        imgui.text_unformatted(session.name)
        imgui.pop_font()
        imgui.align_text_to_frame_padding()
        if len(desk.targets) > 1:
            imgui.text(f"{desk.index + 1:,} of {len(desk.targets):,}")
            imgui.same_line(_LABEL_WIDTH + imgui.get_style().window_padding.x)
            _button(desk, "< Previous", lambda: desk.step_target(-1), 94)
            imgui.same_line()
            _button(desk, "Next >", lambda: desk.step_target(1), -1)
            return
        if session.seed is None:
            imgui.text_disabled("A saved bundle: its effects can be tuned.")
            return
        imgui.text("Seed")
        imgui.same_line(_LABEL_WIDTH + imgui.get_style().window_padding.x)
        _button(desk, "<", lambda: session.step_seed(-1), 28)
        imgui.same_line()
        imgui.set_next_item_width(-37)
        entered, seed = widgets.text("##seed", str(session.seed))
        if entered:
            with desk.attempt():
                session.reseed(seed)
        imgui.same_line()
        _button(desk, ">", lambda: session.step_seed(1), 28)


def _button(
    desk: Desk, label: str, action: Callable[[], None], width: float, height: float = 0
) -> None:
    if imgui.button(label, ImVec2(width, height)):
        with desk.attempt():
            action()


def _row(desk: Desk, parameter: Parameter) -> None:
    session = desk.session
    value = session.value(parameter)
    title = parameter.name.rpartition(".")[2].replace("_", " ").capitalize()
    imgui.push_id(parameter.name)
    imgui.align_text_to_frame_padding()
    if value == parameter.default:
        imgui.text(title)
    else:
        imgui.text_colored(theme.ACCENT, title)
    if imgui.is_item_clicked(imgui.MouseButton_.right):
        session.reset(parameter)
    imgui.set_item_tooltip(
        f"{parameter.help}\n{parameter.name}: {parameter.allowed}\nRight-click to reset.".strip()
    )
    if imgui.calc_text_size(title).x < _LABEL_WIDTH - 4:
        imgui.same_line(_LABEL_WIDTH)
    changed, value = widgets.edit(parameter, value)
    if changed:
        with desk.attempt():
            session.set(parameter, value)
    imgui.pop_id()
