extends RefCounted
## The preview's rules for detail and trails, as pure functions.
## A `sight` is the picture's height one metre from the eye, and then its height in pixels.

const Policy = preload("policy.gd")


## Where a thing of this size starts to lose detail.
static func detail_distance(size: float, sight: Vector2) -> float:
	return size * sight.y / (minf(Policy.DETAIL_SHARE * sight.y, Policy.DETAIL_PIXELS) * sight.x)


## Where blades of this width start to thin out.
static func fine_distance(width: float, sight: Vector2) -> float:
	var pixels := clampf(
		Policy.FINE_SHARE * sight.y, Policy.FINE_PIXELS_LEAST, Policy.FINE_PIXELS_MOST
	)
	return width * sight.y / (pixels * sight.x)


## The distance from which a level shows. `pace` is the levels for each doubling of the distance.
static func lod_start(level: int, detail: float, pace := 1) -> float:
	return detail * 2.0 ** ((level - Policy.SINGLE_RANK) / pace) if level > 0 else 0.0


## The distance beyond which nothing is drawn.
static func lod_end(detail: float) -> float:
	return detail * Policy.END_RATIO


## The share of a chunk's copies that may show, when none is closer than `nearest`.
static func share_kept(nearest: float, fine: float, least: float) -> float:
	return minf(maxf(fine / maxf(nearest, 0.001), least), 1.0)


## The footprints that have not risen yet.
static func recent(trail: Array, time: float, recovery: float) -> Array:
	return trail.filter(func(each): return time - each["time"] < recovery)


## Adds `now` to the trail, and returns it. Within a stride of the walker's `last` footprint,
## it renews that one where it lies.
static func tread(trail: Array, last: Dictionary, now: Dictionary, stride: float) -> Dictionary:
	var index := trail.rfind(last)
	if index >= 0 and last["at"].distance_to(now["at"]) < stride * now["radius"]:
		trail.remove_at(index)
		now = now.merged({"at": last["at"]}, true)
	trail.append(now)
	return now
