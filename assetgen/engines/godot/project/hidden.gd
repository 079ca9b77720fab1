extends RefCounted
## Nodes of which a game has one, however many copies of this folder it holds.


## The node that runs this script, made when it is first asked for.
static func node(script: GDScript) -> Node:
	var root: Window = Engine.get_main_loop().root
	var key := "assetgen_hidden_" + script.resource_path.get_file().get_basename()
	if not root.has_meta(key):
		root.set_meta(key, script.new())
		root.add_child.call_deferred(root.get_meta(key), false, Node.INTERNAL_MODE_BACK)
	return root.get_meta(key)
