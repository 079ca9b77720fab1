"""A declared parameter as a slider, a colour picker, a toggle, a list or a text field."""

from typing import Any

import msgspec.inspect as types
import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from assetgen.core import colours
from assetgen.core.parameters import Parameter, as_typed

# imgui's sliders hold half the range of 32 bits.
_LARGEST = 2**30
_WIDE_RANGE = 15


def edit(parameter: Parameter, value: Any) -> tuple[bool, Any]:
    """Draws the control, and returns whether it changed and to what."""
    kind = parameter.kind
    if parameter.is_optional:
        switched, on = imgui.checkbox("##on", value is not None)
        imgui.same_line()
        if switched or not on:
            imgui.text_disabled("none")
            return switched, _some(parameter) if on else None
    imgui.set_next_item_width(-1)
    if parameter.is_colour:
        return _colour_field(value)
    match kind:
        case types.BoolType():
            return imgui.checkbox("##value", value)
        case types.VarTupleType(item_type=types.StrType()) if kind.max_length:
            return _swatches(value)
        case types.LiteralType() if value in kind.values:
            changed, index = choice("##value", kind.values.index(value), kind.values)
            return changed, kind.values[index]
        case types.IntType() | types.FloatType() if abs(value) < _LARGEST:
            return _number(kind, value, parameter)
    return text("##value", as_typed(value), "file" if parameter.is_file else "")


def choice(label: str, index: int, values: Any) -> tuple[bool, int]:
    return imgui.combo(label, index, [str(each).replace("_", " ") for each in values], 16)


def text(label: str, value: str, hint: str = "") -> tuple[bool, str]:
    """Counts as changed on Enter, since half a path or number is a mistake."""
    flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
    return imgui.input_text_with_hint(label, hint, value, flags)


def _some(parameter: Parameter) -> Any:
    """The value with which an optional parameter is switched on."""
    kind = parameter.kind
    if parameter.default is not None:
        return parameter.default
    return "#808080" if parameter.is_colour else _plain(kind)


def _plain(kind: types.Type) -> Any:
    match kind:
        case types.Metadata():
            return _plain(kind.type)
        case types.IntType() | types.FloatType():
            return max(min(1, 1 if kind.le is None else kind.le), kind.ge or -np.inf)
        case types.LiteralType():
            return kind.values[0]
        case types.VarTupleType():
            return (_plain(kind.item_type),)
        case types.TupleType():
            return tuple(map(_plain, kind.item_types))
    return True if isinstance(kind, types.BoolType) else ""


def _swatches(values: tuple[str, ...]) -> tuple[bool, tuple[str, ...]]:
    """A row of colours, each of which opens a picker."""
    edits = []
    for index, value in enumerate(values):
        if index:
            imgui.same_line()
        edits.append(_swatch(value, f"##{index}"))
    return any(changed for changed, _ in edits), tuple(value for _, value in edits)


def _colour_field(value: str) -> tuple[bool, str]:
    """imgui's own field would apply each half-typed colour, and take `#` for black."""
    imgui.set_next_item_width(-imgui.get_frame_height() - 5)
    entered, typed = text("##value", value)
    imgui.same_line(spacing=4)
    picked = _swatch(value, "##swatch")
    return (True, _hex(typed)) if entered else picked


def _hex(typed: str) -> str:
    return "#" + typed.strip().removeprefix("#")


def _swatch(value: str, label: str) -> tuple[bool, str]:
    rgba = colours.srgb(value).tolist()
    side, changed, picked = imgui.get_frame_height(), False, rgba
    imgui.push_id(label)
    if imgui.color_button("", ImVec4(*rgba), imgui.ColorEditFlags_.no_tooltip, ImVec2(side, side)):
        imgui.open_popup("picker")
    if imgui.begin_popup("picker"):
        flags = imgui.ColorEditFlags_.no_inputs | imgui.ColorEditFlags_.no_side_preview
        imgui.set_next_item_width(240)
        changed, picked = imgui.color_picker4("##at", rgba, flags | imgui.ColorEditFlags_.alpha_bar)
        imgui.set_next_item_width(240)
        entered, typed = text("##typed", value)
        imgui.end_popup()
        if entered:
            imgui.pop_id()
            return True, _hex(typed)
    imgui.pop_id()
    channels = bytes(round(255 * min(max(each, 0), 1)) for each in picked)
    return changed, "#" + channels.removesuffix(b"\xff").hex()


def _number(
    kind: types.IntType | types.FloatType, value: Any, parameter: Parameter
) -> tuple[bool, Any]:
    low: Any = -_LARGEST if kind.ge is None else max(kind.ge, -_LARGEST)
    high: Any = _LARGEST - 1 if kind.le is None else min(kind.le, _LARGEST - 1)
    whole = isinstance(kind, types.IntType)
    usual = abs(parameter.default or 0) or 1
    unit = parameter.unit.replace("%", "%%").replace("degrees", "\N{DEGREE SIGN}")
    decimals = int(np.clip(2 - np.floor(np.log10(usual)), 1, 6))
    shown = f"{'%d' if whole else f'%.{decimals}f'} {unit}".strip()
    flags = imgui.SliderFlags_.always_clamp.value
    if kind.ge is None or kind.le is None:
        drag: Any = imgui.drag_int if whole else imgui.drag_float
        changed, value = drag("##value", value, usual / 100, low, high, shown, flags)
    else:
        if low >= 0 and high > _WIDE_RANGE * usual:
            flags |= imgui.SliderFlags_.logarithmic
        slider: Any = imgui.slider_int if whole else imgui.slider_float
        changed, value = slider("##value", value, low, high, shown, flags)
    # The shortest decimal of imgui's 32-bit number is the one that was shown.
    return changed, value if whole else min(max(float(str(np.float32(value))), low), high)
