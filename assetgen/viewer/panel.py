"""The side panel, made from the declared parameters, and the bar under the picture."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from imgui_bundle import ImVec2, imgui

from assetgen.asset.light import PRESET, Preset
from assetgen.authoring.settings import LIGHT_SETTINGS, aim_of
from assetgen.core.parameters import Parameter
from assetgen.viewer import parts_list, theme, widgets
from assetgen.viewer.state import ViewerState
from assetgen.viewer.viewport import Viewport

WIDTH, BAR_HEIGHT = 360, 47
_LABEL_WIDTH, _FOOTER_HEIGHT = 140, 40
_LONGEST_BESIDE = 26
_TIMELINE_SECONDS = 20
_OWN_LIGHT = "own"
_LIGHTS = (_OWN_LIGHT, *get_args(Preset))


class Panel:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._page = 0.0

    def side(self, state: ViewerState) -> None:
        session = state.session
        self._heading(state)
        if parts_list.is_needed(session):
            parts_list.draw(session, self._viewport.go_to)
        imgui.set_next_item_width(-1)
        whole = imgui.InputTextFlags_.auto_select_all
        hint = "Find a control" + (f" of {session.selected}" if session.selected else "")
        _, session.sought = imgui.input_text_with_hint("##find", hint, session.sought, whole)
        imgui.begin_child(f"controls of {session.selected}", ImVec2(0, -_FOOTER_HEIGHT))
        _controls(state)
        imgui.end_child()
        imgui.spacing()
        imgui.push_style_color(imgui.Col_.button, theme.PRESSED)
        _button(state, "Export (E)", state.export, 100, 30)
        imgui.pop_style_color()
        imgui.same_line()
        _button(state, "Screenshot (P)", self._viewport.screenshot, 108, 30)
        imgui.same_line()
        _button(state, "Copy command", lambda: state.copy_command(imgui.set_clipboard_text), -1, 30)

    def bar(self, state: ViewerState) -> None:
        if imgui.button("Pause###play" if state.playing else "Play###play", ImVec2(60, 0)):
            state.playing = not state.playing
        imgui.same_line()
        imgui.set_next_item_width(-min(440, imgui.get_content_region_avail().x - 20))
        # The slider covers one page of the clock, which turns only when time leaves it.
        if not self._page <= state.time <= self._page + _TIMELINE_SECONDS:
            self._page = state.time - state.time % _TIMELINE_SECONDS
        end = self._page + _TIMELINE_SECONDS
        moved, time = imgui.slider_float("##time", state.time, self._page, end, "%.2f s")
        if moved:
            state.scrub(time)
        imgui.same_line()
        # In a narrow window, the four share what is left.
        share = (imgui.get_content_region_avail().x - 24) / 408
        walking = state.player.is_walking
        imgui.push_style_color(imgui.Col_.button, theme.PRESSED if walking else theme.BUTTON)
        _button(state, "Walk (G)", self._viewport.toggle_walking, 76 * share)
        imgui.pop_style_color()
        imgui.same_line()
        imgui.set_next_item_width(122 * share)
        lit = _LIGHTS.index(state.session.settings.get(PRESET.name, _OWN_LIGHT))
        changed, lit = widgets.choice("##light", lit, [f"{each} light" for each in _LIGHTS])
        if changed:
            state.session.light(_LIGHTS[lit] if lit else None)
        imgui.same_line()
        imgui.set_next_item_width(110 * share)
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
        imgui.text_unformatted(theme.shortened(session.name, WIDTH - 110))
        imgui.pop_font()
        _history(state)
        imgui.align_text_to_frame_padding()
        if len(state.targets) > 1:
            imgui.text(f"{state.index + 1:,} of {len(state.targets):,}")
            imgui.same_line(_LABEL_WIDTH + imgui.get_style().window_padding.x)
            _button(state, "< Previous", lambda: state.step_target(-1), 94)
            imgui.same_line()
            _button(state, "Next >", lambda: state.step_target(1), -1)
            return
        if session.source.dressing():
            _button(state, "Edit the planting, from its level and rules", session.replant, -1)
            return
        if session.seed is None:
            imgui.text_disabled("It is built already, and its effects can be tuned.")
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


def _history(state: ViewerState) -> None:
    """Undo and redo, at the end of the title's line."""
    session = state.session
    buttons = ((-1, theme.UNDO, "Undo (Ctrl+Z)", 78), (1, theme.REDO, "Redo (Ctrl+Y)", 42))
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, 3))
    for step, icon, tip, inset in buttons:
        imgui.same_line(WIDTH - inset)
        imgui.begin_disabled(not session.history.can_step(step))
        _button(state, icon, partial(session.step_history, step), 28)
        imgui.set_item_tooltip(tip)
        imgui.end_disabled()
    imgui.pop_style_var()


def _controls(state: ViewerState) -> None:
    session = state.session
    groups, sought = session.groups, session.sought.strip()
    # Beside the list there is room for only a few, so the rest start out closed.
    opened = 1 if parts_list.is_needed(session) else len(groups)
    if sought and not groups:
        imgui.text_disabled("No control matches." + " Try the first row." * bool(session.selected))
    elif not groups:
        imgui.text_disabled("The level is not exported, so it has no controls.")
    for title, group in groups.items():
        if sought:
            imgui.set_next_item_open(True)
        flags, opened = imgui.TreeNodeFlags_.default_open * (opened > 0), opened - 1
        if imgui.collapsing_header(f"{title.capitalize()}###{title}{bool(sought)}", flags):
            for parameter in group:
                (_presets if parameter is PRESET else _row)(state, parameter)


def _presets(state: ViewerState, parameter: Parameter) -> None:
    session, width = state.session, (imgui.get_content_region_avail().x - 16) / 3
    for index, name in enumerate(_LIGHTS[1:]):
        if index % 3:
            imgui.same_line()
        chosen = session.value(parameter) == name
        imgui.push_style_color(imgui.Col_.button, theme.PRESSED if chosen else theme.BUTTON)
        _button(state, name.capitalize(), partial(session.light, None if chosen else name), width)
        imgui.pop_style_color()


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
    is_own = aim_of(parameter.name)[0] or parameter.name in LIGHT_SETTINGS
    if parameter.name not in session.settings or (value == parameter.default and not is_own):
        imgui.text(title)
    else:
        imgui.text_colored(theme.ACCENT, title)
    if imgui.is_item_clicked(imgui.MouseButton_.right):
        with state.attempt():
            session.reset(parameter)
    imgui.set_item_tooltip(
        f"{parameter.help}\n{parameter.name}: {parameter.allowed}\nRight-click to reset.".strip()
    )
    is_long = isinstance(value, str) and len(value) > _LONGEST_BESIDE
    if imgui.calc_text_size(title).x < _LABEL_WIDTH - 4 and not is_long:
        imgui.same_line(_LABEL_WIDTH)
    changed, value = widgets.edit(parameter, value)
    if changed:
        with state.attempt():
            session.set(parameter, value)
    imgui.pop_id()
