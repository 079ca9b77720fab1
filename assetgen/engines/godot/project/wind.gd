@tool
extends Node
## The wind for every plant in the scene. Without one, the first plant's tuned values blow.

## Where it blows to: 0 is +X, 90 is -Z.
@export_range(-360.0, 360.0, 0.1, "degrees") var direction := 0.0
## How fast gusts travel.
@export_range(0.0, 50.0, 0.01, "suffix:m/s") var speed := 3.0
## The ground that one tile of the map covers.
@export_range(0.1, 1000.0, 0.1, "suffix:m") var scale := 12.0
## Left empty, the first plant's is used.
@export var map: Texture2D
## The time that trodden plants take to rise; 0 for no trail.
@export_range(0.0, 60.0, 0.1, "suffix:s") var recovery := 5.0


func _enter_tree() -> void:
	add_to_group(&"assetgen_wind")


func values() -> Dictionary:
	var chosen := {
		"u_wind_direction": direction,
		"u_wind_speed": speed,
		"u_wind_scale": scale,
		"u_push_recovery": recovery,
	}
	if map:
		chosen["u_wind_map"] = map
	return chosen
