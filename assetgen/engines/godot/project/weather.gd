@tool
extends Node
## One hidden node gives every material the same wind and interactors.
## Global shader uniforms would have to be declared in the project's settings.

const MAX_INTERACTORS = 32
const MAX_FOOTPRINTS = 128
const TEXELS = 2 * (1 + MAX_INTERACTORS + MAX_FOOTPRINTS)
## The distance between footprints, in radii.
const STRIDE = 0.25

# Weak references, so that a level's textures go when it does.
var _by_key := {}
var _watched := {}
var _sent := {}
var _clock := 0.0
# Oldest first.
var _footprints := []
var _image := Image.create_empty(TEXELS, 1, false, Image.FORMAT_RGBAF)
var _pushers := ImageTexture.create_from_image(_image)


## The first material with this one's key that is still in use.
func share(material: ShaderMaterial) -> ShaderMaterial:
	var key := material.resource_name
	if not _by_key.has(key) or _by_key[key].get_ref() == null:
		_by_key[key] = weakref(material)
		watch(material)
	return _by_key[key].get_ref()


func watch(material: ShaderMaterial) -> void:
	_watched[material.get_instance_id()] = true
	_sent = {}


func _process(delta: float) -> void:
	_clock += delta
	var plant := get_tree().get_first_node_in_group(&"assetgen_plants")
	if plant == null:
		return
	var values: Dictionary = plant.get(&"wind").duplicate()
	var wind := get_tree().get_first_node_in_group(&"assetgen_wind")
	if wind:
		values.merge(wind.call(&"values"), true)
	if values != _sent:
		_send(values)
	_push(values)


# Straight to the renderer, so that the editor saves none of it in the materials.
func _send(values: Dictionary) -> void:
	_sent = values
	for id in _watched.keys():
		var material := instance_from_id(id) as ShaderMaterial
		if material == null:
			_watched.erase(id)
			continue
		var rid := material.get_rid()
		RenderingServer.material_set_param(rid, &"u_pushers", _pushers.get_rid())
		RenderingServer.material_set_param(rid, &"u_wind_map", values["u_wind_map"].get_rid())
		for uniform in ["u_wind_direction", "u_wind_speed", "u_wind_scale"]:
			RenderingServer.material_set_param(rid, uniform, values[uniform])


func _push(values: Dictionary) -> void:
	var recovery: float = values.get("u_push_recovery", 0.0)
	var pushers := []
	for node in get_tree().get_nodes_in_group(&"assetgen_interactors").slice(0, MAX_INTERACTORS):
		var now: Dictionary = node.state(values)
		if node.is_visible_in_tree() and now["power"] > 0.0:
			now["time"] = _clock
			pushers.append(now)
			if node.leaves_trail:
				_tread(node, now)
	_footprints = _footprints.filter(func(each): return _clock - each["time"] < recovery)
	_footprints = _footprints.slice(maxi(_footprints.size() - MAX_FOOTPRINTS, 0))
	var live := pushers.size()
	pushers.append_array(_footprints)
	var box := AABB()
	for index in pushers.size():
		var each: Dictionary = pushers[index]
		var at: Vector3 = each["at"]
		var reach := AABB(at, Vector3.ZERO).grow(each["radius"])
		box = box.merge(reach) if index > 0 else reach
		# In a full list, the oldest have risen by the time that they are dropped.
		var crowded := float(pushers.size() - 1 - index) / MAX_FOOTPRINTS
		var risen := maxf((_clock - each["time"]) / maxf(recovery, 0.001), crowded)
		_put(2 * index + 2, at, each["radius"])
		_put(2 * index + 3, Vector3(each["power"], risen, 0.0), 0.0)
	_put(0, box.position, live)
	_put(1, box.end, pushers.size())
	_pushers.update(_image)


func _tread(node: Node, now: Dictionary) -> void:
	var last: Dictionary = node.get(&"footprint")
	if last and last["at"].distance_to(now["at"]) < STRIDE * now["radius"]:
		_footprints.erase(last)
		now = now.merged({"at": last["at"]}, true)
	node.set(&"footprint", now)
	_footprints.append(now)


func _put(texel: int, xyz: Vector3, w: float) -> void:
	_image.set_pixel(texel, 0, Color(xyz.x, xyz.y, xyz.z, w))
