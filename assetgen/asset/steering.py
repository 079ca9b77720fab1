"""How weather follows a game's changes without a jump. Each engine has a port of this.

Left to itself, a shader places the gusts by speed times the clock, on a map turned to the wind. So
any change would move them all at once, and the further from the origin or the start, the more.
Steering adds up their travel instead, over a map that stays as it first lay.
"""

import math
from collections.abc import Mapping
from typing import Any

from assetgen.asset.detail import POLICY
from assetgen.effects import ENGINE_LOOP_SECONDS

EASED = ("u_wind_strength", "u_wind_speed", "u_wind_direction", "u_weather_cover")


class Steering:
    def __init__(self) -> None:
        self._time = math.inf
        self._now: dict[str, float] = {}
        self._along = self._across = self._lie = 0.0

    def step(self, seconds: float, wanted: Mapping[str, Any]) -> dict[str, Any]:
        """The uniforms at this time. A clock that is at 0, or has gone back, starts afresh."""
        if seconds < self._time or seconds == 0:
            self._now = {name: wanted[name] for name in EASED}
            self._time, self._along, self._across = 0.0, 0.0, 0.0
            self._lie = wanted["u_wind_direction"]
        passed, self._time = seconds - self._time, seconds
        left = math.exp(-passed / POLICY.weather_ease)
        for name, now in self._now.items():
            gap = now - wanted[name]
            if name == "u_wind_direction":
                gap -= 360 * math.floor(gap / 360 + 0.5)
            self._now[name] = wanted[name] + (gap * left if abs(gap * left) > 1e-4 else 0)

        speed = self._now["u_wind_speed"]
        tiles = max(speed / wanted["u_wind_scale"] * ENGINE_LOOP_SECONDS, 1) if speed > 0 else 0
        turned = math.radians(self._now["u_wind_direction"] - self._lie)
        loops = passed / ENGINE_LOOP_SECONDS
        # Whole tiles each way in a loop, so that steady weather repeats exactly.
        self._along = (self._along + math.floor(tiles * math.cos(turned) + 0.5) * loops) % 1
        self._across = (self._across + math.floor(0.5 - tiles * math.sin(turned)) * loops) % 1
        return self._now | {"u_wind_travel": (self._along, self._across, self._lie, 1.0)}
