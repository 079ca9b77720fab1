@tool
extends Node3D
## Plants give way to this node while it is visible. Put it at a walker's feet.

## Whether to take the scene's player radius and power, in place of those below.
@export var is_player := true
@export_range(0.01, 20.0, 0.01, "suffix:m") var radius := 1.0
@export_range(0.0, 10.0) var power := 1.5
@export var leaves_trail := true

## Its latest, kept by weather.gd.
var footprint := {}


func _enter_tree() -> void:
	add_to_group(&"assetgen_interactors")


func state(scene: Dictionary) -> Dictionary:
	return {
		"at": global_position,
		"radius": scene.get("u_push_radius", radius) if is_player else radius,
		"power": scene.get("u_push_power", power) if is_player else power,
	}
