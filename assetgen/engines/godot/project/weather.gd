@tool
extends Node
## One hidden node gives every material the same wind and interactors.
## Global shader uniforms would have to be declared in the project's settings.

const Hidden = preload("hidden.gd")
const Lights = preload("lights.gd")
const OwnLight = preload("own_light.gd")
const Policy = preload("policy.gd")
const Rules = preload("rules.gd")
const Steering = preload("steering.gd")
const Views = preload("views.gd")

const TEXELS = 2 * (1 + Policy.MAX_INTERACTORS + Policy.MAX_FOOTPRINTS)

# Ids, so that a level's textures go when it does.
var _watched := {}
var _sent := {}
var _clock := 0.0
var _steering := Steering.new()
var _blows := false
var _pushed := false
var _warned := false
# Oldest first.
var _footprints := []
var _image := Image.create_empty(TEXELS, 1, false, Image.FORMAT_RGBAF)
var _pushers := ImageTexture.create_from_image(_image)


func watch(material: ShaderMaterial) -> void:
	_watched[material.get_instance_id()] = true
	_sent = {}


func _process(delta: float) -> void:
	_clock += delta
	var plant := _first_plant()
	var values := Policy.USUAL_WEATHER.duplicate()
	if plant:
		values.merge(plant.get(&"wind"), true)
	var wind := get_tree().get_first_node_in_group(&"assetgen_wind")
	if wind:
		values.merge(wind.call(&"values"), true)
	if values.has("u_wind_map") and not _blows:
		# Nothing has swayed yet, so the first plant's wind need not ease in.
		_steering = Steering.new()
	_blows = values.has("u_wind_map")
	values.merge(_steering.step(_clock, values), true)
	var views := Hidden.node(Views)
	var view: Viewport = views.latest_viewport()
	var sun: DirectionalLight3D = views.shadowing_sun(view.find_world_3d())
	values.merge(Lights.uniforms(view, sun))
	values.merge(OwnLight.uniforms(Lights.environment_of(view), sun))
	_send(values)
	if plant or _pushed or get_tree().has_group(&"assetgen_interactors"):
		_push(values)


## A bundle's scene that sways, or where meshes are used on their own, a material that does.
func _first_plant() -> Object:
	var plant := get_tree().get_first_node_in_group(&"assetgen_plants")
	if plant:
		return plant
	for id in _watched:
		if is_instance_id_valid(id) and instance_from_id(id).get(&"wind"):
			return instance_from_id(id)
	return null


# Straight to the renderer, so that the editor saves none of it in the materials.
func _send(values: Dictionary) -> void:
	var changed := values.keys().filter(func(key: String) -> bool: return _sent.get(key) != values[key])
	var first := _sent.is_empty()
	_sent = values
	for id in _watched.keys():
		var material := instance_from_id(id) as ShaderMaterial
		if material == null:
			_watched.erase(id)
			continue
		var rid := material.get_rid()
		if first:
			RenderingServer.material_set_param(rid, &"u_pushers", _pushers.get_rid())
		for uniform in changed:
			var value: Variant = values[uniform]
			RenderingServer.material_set_param(
				rid, uniform, value.get_rid() if value is Texture else value
			)


func _push(values: Dictionary) -> void:
	var recovery: float = values.get("u_push_recovery", 0.0)
	var pushers := []
	var interactors := get_tree().get_nodes_in_group(&"assetgen_interactors")
	_footprints = Rules.recent(_footprints, _clock, recovery)
	for node in interactors:
		var now: Dictionary = node.state(values)
		if node.is_visible_in_tree() and now["power"] > 0.0:
			if pushers.size() == Policy.MAX_INTERACTORS:
				if not _warned:
					push_warning("assetgen: only %d interactors push at once." % pushers.size())
				_warned = true
				break
			now["time"] = _clock
			pushers.append(now)
			if node.leaves_trail and recovery > 0.0:
				node.footprint = Rules.tread(_footprints, node.footprint, now, Policy.LIST_STRIDE)
	_footprints = _footprints.slice(maxi(_footprints.size() - Policy.MAX_FOOTPRINTS, 0))
	var live := pushers.size()
	pushers.append_array(_footprints)
	_pushed = not pushers.is_empty()
	var box := AABB()
	for index in pushers.size():
		var each: Dictionary = pushers[index]
		var at: Vector3 = each["at"]
		var reach := AABB(at, Vector3.ZERO).grow(each["radius"])
		box = box.merge(reach) if index > 0 else reach
		# In a full list, the oldest have risen by the time that they are dropped.
		var crowded := float(pushers.size() - 1 - index) / Policy.MAX_FOOTPRINTS
		var risen := maxf((_clock - each["time"]) / maxf(recovery, 0.001), crowded)
		_put(2 * index + 2, at, each["radius"])
		_put(2 * index + 3, Vector3(each["power"], risen, 0.0), 0.0)
	_put(0, box.position, live)
	_put(1, box.end, pushers.size())
	_pushers.update(_image)


func _put(texel: int, xyz: Vector3, w: float) -> void:
	_image.set_pixel(texel, 0, Color(xyz.x, xyz.y, xyz.z, w))
