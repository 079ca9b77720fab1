"""The side panel, made from the declared parameters, and the bar under the picture."""

from collections.abc import Callable

from imgui_bundle import ImVec2, imgui

from assetgen.core.parameters import Parameter
from assetgen.viewer import theme, widgets
from assetgen.viewer.state import ViewerState

WIDTH, BAR_HEIGHT = 360, 47
_LABEL_WIDTH, _FOOTER_HEIGHT = 140, 40
_TIMELINE_SECONDS = 20


class Panel:
    def __init__(self, screenshot: Callable[[], None]) -> None:
        self._screenshot = screenshot
        self._sought = ""
        self._page = 0.0

    def side(self, state: ViewerState) -> None:
        self._heading(state)
        imgui.set_next_item_width(-1)
        whole = imgui.InputTextFlags_.auto_select_all
        _, self._sought = imgui.input_text_with_hint(
            "##find", "Find a control", self._sought, whole
        )
        imgui.begin_child("controls", ImVec2(0, -_FOOTER_HEIGHT))
        sought = self._sought.strip().lower().replace(" ", "_")
        for title, group in state.session.groups.items():
            found = [each for each in group if sought in each.name.lower()]
            if found and imgui.collapsing_header(
                title.capitalize(), imgui.TreeNodeFlags_.default_open
            ):
                for parameter in found:
                    _row(state, parameter)
        imgui.end_child()
        imgui.spacing()
        imgui.push_style_color(imgui.Col_.button, imgui.get_style().color_(imgui.Col_.slider_grab))
        _button(state, "Export (E)", state.export, 100, 30)
        imgui.pop_style_color()
        imgui.same_line()
        _button(state, "Screenshot (P)", self._screenshot, 108, 30)
        imgui.same_line()
        imgui.begin_disabled(not state.command)
        _button(state, "Copy command", lambda: imgui.set_clipboard_text(state.command), -1, 30)
        imgui.end_disabled()

    def bar(self, state: ViewerState) -> None:
        if imgui.button("Pause###play" if state.playing else "Play###play", ImVec2(60, 0)):
            state.playing = not state.playing
        imgui.same_line()
        imgui.set_next_item_width(-250)
        # The slider covers one page of the clock, which turns only when time leaves it.
        if not self._page <= state.time <= self._page + _TIMELINE_SECONDS:
            self._page = state.time - state.time % _TIMELINE_SECONDS
        end = self._page + _TIMELINE_SECONDS
        moved, time = imgui.slider_float("##time", state.time, self._page, end, "%.2f s")
        if moved:
            state.scrub(time)
        imgui.same_line()
        imgui.set_next_item_width(130)
        modes = state.modes
        shown = modes.index(state.mode) if state.mode in modes else 0
        state.mode = modes[widgets.choice("##mode", shown, modes)[1]]
        imgui.same_line()
        imgui.set_next_item_width(-1)
        names = ["LOD auto", *(f"LOD {level}" for level in range(state.levels))]
        state.lod = widgets.choice("##lod", state.lod + 1, names)[1] - 1

    def _heading(self, state: ViewerState) -> None:
        session = state.session
        imgui.push_font(None, 22)
        imgui.text_unformatted(session.name)
        imgui.pop_font()
        imgui.align_text_to_frame_padding()
        if len(state.targets) > 1:
            imgui.text(f"{state.index + 1:,} of {len(state.targets):,}")
            imgui.same_line(_LABEL_WIDTH + imgui.get_style().window_padding.x)
            _button(state, "< Previous", lambda: state.step_target(-1), 94)
            imgui.same_line()
            _button(state, "Next >", lambda: state.step_target(1), -1)
            return
        if session.seed is None:
            imgui.text_disabled("A saved bundle: its effects can be tuned.")
            return
        imgui.text("Seed")
        imgui.same_line(_LABEL_WIDTH + imgui.get_style().window_padding.x)
        _button(state, "<", lambda: session.step_seed(-1), 28)
        imgui.same_line()
        imgui.set_next_item_width(-37)
        entered, seed = widgets.text("##seed", str(session.seed))
        if entered:
            with state.attempt():
                session.reseed(seed)
        imgui.same_line()
        _button(state, ">", lambda: session.step_seed(1), 28)


def _button(
    state: ViewerState, label: str, action: Callable[[], None], width: float, height: float = 0
) -> None:
    if imgui.button(label, ImVec2(width, height)):
        with state.attempt():
            action()


def _row(state: ViewerState, parameter: Parameter) -> None:
    session = state.session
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
        with state.attempt():
            session.set(parameter, value)
    imgui.pop_id()
