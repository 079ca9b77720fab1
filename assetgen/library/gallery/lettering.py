"""Labels for contact sheets. FreeType is slow, so each word and digit is drawn only once."""

import importlib.util
import re
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_RUNS = re.compile(r"\d|\D+")


class Lettering:
    def __init__(self, weight: str, size: int, colour: str) -> None:
        """pyrender's Open Sans, found without loading GL. Pillow's own font has no accents."""
        package = importlib.util.find_spec("pyrender")
        assert package and package.origin
        file = Path(package.origin).parent / f"fonts/OpenSans-{weight}.ttf"
        self._font, self._colour = ImageFont.truetype(file, size), colour
        self._drawn = lru_cache(256)(self._draw)

    def write(self, page: Image.Image, left: float, top: int, text: str) -> None:
        for run in _RUNS.findall(text):
            mask, advance = self._drawn(run)
            page.paste(self._colour, (round(left) - 1, top), mask)
            left += advance

    def width(self, text: str) -> float:
        return sum(self._drawn(run)[1] for run in _RUNS.findall(text))

    def fitted(self, text: str, width: int) -> str:
        """The text shortened to fit. The middle goes, since variants differ at the end."""
        if self.width(text) <= width:
            return text
        keep, shown = len(text) // 2, text
        while self._font.getlength(shown) > width:
            keep -= 1
            shown = f"{text[:keep]}…{text[-keep:]}"
        return shown

    def _draw(self, run: str) -> tuple[Image.Image, float]:
        advance = self._font.getlength(run)
        # A letter may reach a little beyond its place.
        mask = Image.new("L", (round(advance) + 3, sum(self._font.getmetrics())))
        ImageDraw.Draw(mask).text((1, 0), run, 255, self._font)
        return mask, advance
