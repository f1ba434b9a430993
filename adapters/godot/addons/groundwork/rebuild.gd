class_name GroundworkRebuild
extends RefCounted
## Brings another build of a level, such as one made with `--edits`, into the level that is running.

## The level's nodes that show or describe the terrain, and are replaced whole.
const SCENERY: Array[String] = ["Art", "Navigation", "Occluders"]


## Gives the level the terrain of that scene, and wakes what may have lain on the old one. Other
## bodies, joints and entities go on as they were. Godot forbids this within a collision's signal,
## so defer the call there.
static func swap_terrain(level: Node, scene: PackedScene) -> void:
	var rebuilt: Node = scene.instantiate()
	var parts: Array[StaticBody2D] = _terrain_of(level)
	var part_of_material: Dictionary = {}
	for part: StaticBody2D in parts:
		part_of_material[part.get_meta("material")] = part
		for child: Node in part.get_children():
			if child.owner == level:
				_discard(child)
	# The bodies themselves stay, since joints and the game refer to them.
	for part: StaticBody2D in _terrain_of(rebuilt):
		var kept: StaticBody2D = part_of_material.get(part.get_meta("material"))
		if kept == null:
			part.name = "%s %s" % [parts[0].name, part.get_meta("material")]
			_move(part, level, level)
			_share_exceptions(parts[0], part)
		else:
			for child: Node in part.get_children():
				_move(child, kept, level)
	for title: String in SCENERY:
		_replace(level, level.get_node_or_null(title), rebuilt.get_node_or_null(title))
	rebuilt.queue_free()
	for body: RigidBody2D in level.get_viewport().find_children("*", "RigidBody2D", true, false):
		body.sleeping = false


# The terrain is the first body, and has a node for each of its materials.
static func _terrain_of(level: Node) -> Array[StaticBody2D]:
	var parts: Array[StaticBody2D] = []
	for node: Node in level.get_children():
		if node is StaticBody2D and node.has_meta("material"):
			if parts.is_empty() or node.get_meta("id", "") == parts[0].get_meta("id"):
				parts.append(node as StaticBody2D)
	return parts


static func _share_exceptions(from: StaticBody2D, to: StaticBody2D) -> void:
	for node: Node in from.get_parent().get_children():
		var body: RigidBody2D = node as RigidBody2D
		if body != null and from in body.get_collision_exceptions():
			body.add_collision_exception_with(to)


# A body or an entity may bear one of those names, and it has an id.
static func _replace(level: Node, old: Node, replacement: Node) -> void:
	if old != null and replacement != null and not old.has_meta("id"):
		var index: int = old.get_index()
		_discard(old)
		_move(replacement, level, level)
		level.move_child(replacement, index)


static func _discard(node: Node) -> void:
	node.get_parent().remove_child(node)
	node.queue_free()


# The level owns what came from a build, and nothing that the game has added.
static func _move(node: Node, parent: Node, level: Node) -> void:
	var nodes: Array[Node] = node.find_children("*", "", true, false)
	nodes.append(node)
	for each: Node in nodes:
		each.owner = null
	node.get_parent().remove_child(node)
	parent.add_child(node, true)
	for each: Node in nodes:
		each.owner = level
