@tool
extends Node
## The wind for every plant in the scene. Without one, the first plant's tuned values blow.

$properties
## Left empty, the first plant's is used.
@export var map: Texture2D


func _enter_tree() -> void:
	add_to_group(&"assetgen_wind")


func values() -> Dictionary:
	var chosen := {
$values
	}
	if map:
		chosen["u_wind_map"] = map
	return chosen
