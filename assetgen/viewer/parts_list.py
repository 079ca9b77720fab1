"""The list of a scene's parts and layers, in which rows are selected, hidden and shown."""

from collections.abc import Callable

from imgui_bundle import ImVec2, ImVec4, imgui

from assetgen.authoring.material_names import spelt
from assetgen.authoring.settings import aim_of
from assetgen.viewer import theme
from assetgen.viewer.outline import Row
from assetgen.viewer.session import Session

_ROW_HEIGHT, _EYE_WIDTH, _COUNT_WIDTH = 23, 28, 78
_MOST_OF_PANEL = 0.35
_ROW = (
    imgui.TreeNodeFlags_.open_on_arrow
    | imgui.TreeNodeFlags_.span_avail_width
    | imgui.TreeNodeFlags_.frame_padding
)
_LEAF = imgui.TreeNodeFlags_.leaf | imgui.TreeNodeFlags_.no_tree_push_on_open


def is_needed(session: Session) -> bool:
    return len(session.outline.by_name) > 1


def draw(session: Session, go_to: Callable[[Row], None]) -> None:
    rows = session.outline.rows
    wanted = (len(session.outline.by_name) + 1) * _ROW_HEIGHT + 12
    height = min(wanted, _MOST_OF_PANEL * imgui.get_window_height())
    imgui.push_style_color(imgui.Col_.child_bg, theme.WELL)
    imgui.push_style_color(imgui.Col_.header, theme.SELECTED)
    imgui.push_style_color(imgui.Col_.header_hovered, theme.HOVERED)
    imgui.push_style_color(imgui.Col_.header_active, theme.SELECTED)
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(4, 6))
    imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(4, 0))
    sizing = imgui.ChildFlags_.resize_y | imgui.ChildFlags_.always_use_window_padding
    imgui.begin_child(f"parts of {session.name}", ImVec2(0, height), sizing)
    whole = imgui.TreeNodeFlags_.selected * (not session.selected)
    title = "Whole scene" if session.asset.scatters else "Whole asset"
    if session.hidden and _eye_button("Show everything") is not None:
        session.show_all()
    imgui.tree_node_ex(f"{title}###whole", _ROW | _LEAF | whole)
    if imgui.is_item_clicked():
        session.selected = ""
    if session.hidden:
        _at_right(theme.EYE_SHUT, theme.ACCENT, 5)
    changed = {aim_of(key)[0] for key in session.settings} | {
        spelt(layer)
        for layer, keys in session.built.layers.items()
        if any(each.name in session.settings for each in keys)
    }
    for row in rows:
        _row(session, row, changed, go_to)
    imgui.end_child()
    imgui.pop_style_var(2)
    imgui.dummy(ImVec2(0, 2))
    imgui.pop_style_color(4)


def _row(session: Session, row: Row, changed: set[str], go_to: Callable[[Row], None]) -> None:
    names = row.materials
    hidden, partly = bool(names) and names <= session.hidden, bool(names & session.hidden)
    imgui.push_id(row.name)
    if names and (button := _eye_button("Hide or show. Right-click: only this.")) is not None:
        (session.toggle if button == imgui.MouseButton_.left else session.isolate)(row)
    flags = _ROW | _LEAF * (not row.rows)
    flags |= imgui.TreeNodeFlags_.selected * (row.name == session.selected)
    ink = theme.FAINT if hidden or not names else theme.INK
    imgui.push_style_color(imgui.Col_.text, theme.ACCENT if _is_tuned(row, changed) else ink)
    room = imgui.get_content_region_avail().x - _COUNT_WIDTH - 2 * _EYE_WIDTH
    title = theme.shortened(row.title.replace("_", " ").capitalize(), room)
    is_open = imgui.tree_node_ex(f"{title}###row", flags) and bool(row.rows)
    imgui.pop_style_color()
    if imgui.is_item_clicked() and not imgui.is_item_toggled_open():
        session.selected = row.name
        if imgui.is_mouse_double_clicked(imgui.MouseButton_.left):
            go_to(row)
    _at_right(_count(row), theme.FAINT, _EYE_WIDTH + 6)
    if names:
        _at_right(theme.EYE_SHUT if hidden else theme.EYE, theme.FAINT if partly else theme.INK, 5)
    if is_open:
        for each in row.rows:
            _row(session, each, changed, go_to)
        imgui.tree_pop()
    imgui.pop_id()


def _is_tuned(row: Row, changed: set[str]) -> bool:
    return row.name in changed or any(_is_tuned(each, changed) for each in row.rows)


def _count(row: Row) -> str:
    if row.copies is not None:
        return f"{row.copies:,}"
    owners = len({each.owner for each in row.worn})
    return f"{owners} parts" if owners > 1 and not row.planted else ""


def _eye_button(tip: str) -> imgui.MouseButton_ | None:
    """The button that has clicked the end of the next row. Coming first, it outranks that row."""
    start, room = imgui.get_cursor_pos(), imgui.get_content_region_avail().x
    imgui.set_cursor_pos_x(start.x + room - _EYE_WIDTH)
    imgui.invisible_button("eye", ImVec2(_EYE_WIDTH, _ROW_HEIGHT))
    buttons = (imgui.MouseButton_.left, imgui.MouseButton_.right)
    clicked = next(filter(imgui.is_item_clicked, buttons), None)
    imgui.set_item_tooltip(tip)
    imgui.set_cursor_pos(start)
    return clicked


def _at_right(text: str, ink: ImVec4, inset: float) -> None:
    """Writes over the end of the row that was just drawn."""
    x = imgui.get_item_rect_max().x - inset - imgui.calc_text_size(text).x
    y = imgui.get_item_rect_min().y + imgui.get_style().frame_padding.y
    imgui.get_window_draw_list().add_text(ImVec2(x, y), imgui.get_color_u32(ink), text)
