extends RefCounted
## The port of assetgen's steering, by which weather follows changes without a jump.

const Policy = preload("policy.gd")

const EASED = ["u_wind_strength", "u_wind_speed", "u_wind_direction", "u_weather_cover"]

var _time := INF
var _now := {}
# Not a Vector2, whose 32 bits would drift.
var _along := 0.0
var _across := 0.0
var _lie := 0.0


## The uniforms at this time. A clock that is at 0, or has gone back, starts afresh.
func step(seconds: float, wanted: Dictionary) -> Dictionary:
	if seconds < _time or seconds == 0.0:
		for uniform in EASED:
			_now[uniform] = float(wanted[uniform])
		_time = 0.0
		_along = 0.0
		_across = 0.0
		_lie = wanted["u_wind_direction"]
	var passed := seconds - _time
	_time = seconds
	for uniform in EASED:
		var gap: float = _now[uniform] - wanted[uniform]
		if uniform == "u_wind_direction":
			gap -= 360.0 * floorf(gap / 360.0 + 0.5)
		gap *= exp(-passed / Policy.WEATHER_EASE)
		_now[uniform] = wanted[uniform] + (gap if absf(gap) > 1e-4 else 0.0)
	var speed: float = _now["u_wind_speed"]
	var scale := maxf(wanted["u_wind_scale"], 0.1)
	var tiles := maxf(speed / scale * Policy.LOOP_SECONDS, 1.0) if speed > 0.0 else 0.0
	var turned := deg_to_rad(_now["u_wind_direction"] - _lie)
	var loops := passed / Policy.LOOP_SECONDS
	# Whole tiles each way in a loop, so that steady weather repeats exactly.
	_along = fposmod(_along + floorf(tiles * cos(turned) + 0.5) * loops, 1.0)
	_across = fposmod(_across + floorf(0.5 - tiles * sin(turned)) * loops, 1.0)
	return _now.merged({"u_wind_travel": Vector4(_along, _across, _lie, 1.0)})
