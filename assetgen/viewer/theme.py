"""How the panel looks: neutral greys, so that the asset's colours can be judged."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from imgui_bundle import ImVec2, ImVec4, imgui

ACCENT = ImVec4(0.60, 0.80, 0.36, 1)
ALARM = ImVec4(0.42, 0.10, 0.09, 0.96)
GLASS = ImVec4(0.08, 0.08, 0.09, 0.82)
INK, FAINT, CLEAR = ImVec4(0.90, 0.90, 0.94, 1), ImVec4(0.52, 0.52, 0.55, 1), ImVec4(0, 0, 0, 0)
WELL, SELECTED = ImVec4(0.08, 0.08, 0.085, 1), ImVec4(0.22, 0.30, 0.15, 1)
HOVERED = ImVec4(0.20, 0.25, 0.16, 1)
BUTTON, PRESSED = ImVec4(0.23, 0.23, 0.24, 1), ImVec4(0.33, 0.48, 0.20, 1)
# Glyphs of Font Awesome, which comes with imgui-bundle.
EYE, EYE_SHUT, UNDO, REDO = "\uf06e", "\uf070", "\uf0e2", "\uf01e"

_GREYS = {
    0.115: "window_bg",
    0.14: "popup_bg",
    0.19: "frame_bg checkbox_selected_bg header scrollbar_grab",
    0.23: "button separator border frame_bg_hovered header_hovered",
    0.30: "button_hovered button_active frame_bg_active header_active",
    0.60: "text_disabled",
    0.90: "text",
}
_FIXED = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_move


def apply() -> None:
    folder, fonts = files("imgui_bundle") / "assets/fonts", imgui.get_io().fonts
    fonts.add_font_from_file_ttf(str(folder / "Roboto/Roboto-Regular.ttf"), 15)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    fonts.add_font_from_file_ttf(str(folder / "Font_Awesome_6_Free-Solid-900.otf"), 12, icons)
    style = imgui.get_style()
    style.window_padding, style.frame_padding = ImVec2(14, 12), ImVec2(8, 4)
    style.item_spacing = ImVec2(8, 6)
    style.indent_spacing = 16
    style.child_rounding = style.frame_rounding = style.grab_rounding = style.popup_rounding = 4
    style.window_border_size, style.grab_min_size, style.scrollbar_size = 0, 8, 10
    for grey, names in _GREYS.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), ImVec4(grey, grey, grey * 1.05, 1))
    style.set_color_(imgui.Col_.scrollbar_bg, CLEAR)
    style.set_color_(imgui.Col_.slider_grab, PRESSED)
    style.set_color_(imgui.Col_.slider_grab_active, ImVec4(0.42, 0.60, 0.24, 1))
    style.set_color_(imgui.Col_.check_mark, ACCENT)


@contextmanager
def pane(name: str, x: float, y: float, width: float, height: float) -> Iterator[None]:
    imgui.set_next_window_pos(ImVec2(x, y))
    imgui.set_next_window_size(ImVec2(width, height))
    behind = imgui.WindowFlags_.no_bring_to_front_on_focus | imgui.WindowFlags_.no_scroll_with_mouse
    imgui.begin(name, None, _FIXED | behind)
    yield
    imgui.end()


def shortened(text: str, room: float) -> str:
    """The text, without its middle if it is wider than that. Names often differ at the end."""
    kept, shown = len(text), text
    while kept > 2 and imgui.calc_text_size(shown).x > room:
        kept = min(kept - 1, 80)
        shown = f"{text[: kept // 2]}...{text[-(kept // 2) :]}"
    return shown


def label(text: str, at: ImVec2, pivot: ImVec2, widest: float, ground: ImVec4 = GLASS) -> None:
    """Text over the picture, which lets the mouse through."""
    size = imgui.calc_text_size(text, wrap_width=widest)
    left, top = at.x - (size.x + 20) * pivot.x, at.y - (size.y + 14) * pivot.y
    draw = imgui.get_window_draw_list()
    corner = ImVec2(left + size.x + 20, top + size.y + 14)
    draw.add_rect_filled(ImVec2(left, top), corner, imgui.get_color_u32(ground), 5)
    ink, start = imgui.get_color_u32(imgui.Col_.text), ImVec2(left + 10, top + 7)
    draw.add_text(imgui.get_font(), imgui.get_font_size(), start, ink, text, widest)
