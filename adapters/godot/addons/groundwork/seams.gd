class_name GroundworkSeams
extends Node
## Keeps every RigidBody2D in its world from ghost collisions, where two shapes of the ground meet.
##
## A body rests a little below the surface, so it can strike the buried side of the next shape.
## Just before Godot looks for contacts, such a body is lifted by part of that depth, until the
## next shape holds it from above too. Its velocity is left alone, and each shape keeps its material.

## Lengths are pixels. A point this near to a shape is on it; it is Godot's allowed penetration.
const SLOP: float = 0.3
## A face that is in the open this far from a contact is a real one.
const REACH: float = 2.0
## No lift leaves less than half this depth, so that the ground still bears the body.
const LEAST_DEPTH: float = 0.002
## Two normals with a smaller sine between them are those of one surface.
const LEAST_TURN: float = 0.002
const MOST_LIFTS: int = 12
const MOST_SHAPES: int = 16


## How a body's shape overlaps one of the ground's. Positions are from the body's origin, as they
## are in Godot's solver, so that both round alike.
class Manifold:
	var shape: Shape2D
	var place: Transform2D  # within the body
	var ground: Shape2D
	var world_frame: Transform2D
	var frame: Transform2D
	var points: PackedVector2Array = []  # on the ground's shape
	var normal: Vector2  # out of it
	var depth: float = 0.0

	func measure(body_frame: Transform2D) -> void:
		var to_local: Vector2 = -body_frame.origin
		var shape_frame: Transform2D = body_frame.translated(to_local) * place
		frame = world_frame.translated(to_local)
		var pairs: PackedVector2Array = shape.collide_and_get_contacts(shape_frame, ground, frame)
		points.clear()
		depth = 0.0
		for i: int in range(0, pairs.size(), 2):
			points.append(pairs[i + 1])
			if pairs[i].distance_to(pairs[i + 1]) > depth:
				depth = pairs[i].distance_to(pairs[i + 1])
				normal = pairs[i].direction_to(pairs[i + 1])

	func shares_ground(other: Manifold) -> bool:
		return ground == other.ground and world_frame == other.world_frame


var _bodies: Dictionary = {}  # a set
var _query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
var _probe: CircleShape2D = CircleShape2D.new()


func _enter_tree() -> void:
	process_physics_priority = 101  # after the game and the joints
	for node: Node in get_viewport().find_children("*", "RigidBody2D", true, false):
		_on_node_added(node)
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().node_removed.disconnect(_on_node_removed)
	_bodies.clear()


func _physics_process(_delta: float) -> void:
	for body: RigidBody2D in _bodies:
		if body.sleeping or body.freeze or not body.can_process():
			continue
		var state: PhysicsDirectBodyState2D = PhysicsServer2D.body_get_direct_state(body.get_rid())
		var manifolds: Array[Manifold] = []
		for owner_id: int in body.get_shape_owners():
			if not body.is_shape_owner_disabled(owner_id):
				var place: Transform2D = body.shape_owner_get_transform(owner_id)
				for i: int in body.shape_owner_get_shape_count(owner_id):
					var shape: Shape2D = body.shape_owner_get_shape(owner_id, i)
					manifolds.append_array(_ground_near(body, state, shape, place))
		for manifold: Manifold in manifolds:
			if not manifold.shares_ground(manifolds[0]):
				_lift(state, manifolds)
				break


func _on_node_added(node: Node) -> void:
	var body: RigidBody2D = node as RigidBody2D
	if body != null and body.is_inside_tree() and body.get_viewport() == get_viewport():
		_bodies[body] = true


func _on_node_removed(node: Node) -> void:
	_bodies.erase(node)


func _lift(state: PhysicsDirectBodyState2D, manifolds: Array[Manifold]) -> void:
	for _try: int in MOST_LIFTS:
		for manifold: Manifold in manifolds:
			manifold.measure(state.transform)
		manifolds.sort_custom(_is_deeper)
		var pair: Array[Manifold] = _find_ghost(manifolds)
		if pair.is_empty():
			return
		var ghost: Manifold = pair[0]
		var support: Manifold = pair[1]
		if ghost.depth < LEAST_DEPTH:  # it only grazes the next shape, so it backs off instead
			var back: Vector2 = ghost.normal.slide(support.normal) * 2.0 * LEAST_DEPTH
			state.transform = state.transform.translated(back)
			return
		state.transform = state.transform.translated(support.normal * support.depth / 2.0)


# The convex shapes that are static and block the body from every side.
func _ground_near(
	body: RigidBody2D, state: PhysicsDirectBodyState2D, shape: Shape2D, place: Transform2D
) -> Array[Manifold]:
	_query.shape = shape
	_query.margin = SLOP
	_query.transform = state.transform * place
	_query.collision_mask = body.collision_mask
	_query.exclude = [body.get_rid()]
	var manifolds: Array[Manifold] = []
	for hit: Dictionary in state.get_space_state().intersect_shape(_query, MOST_SHAPES):
		var collider: Object = hit["collider"]
		var ground: StaticBody2D = collider as StaticBody2D
		if ground == null or ground in body.get_collision_exceptions():
			continue
		var index: int = hit["shape"]
		var owner_id: int = ground.shape_find_owner(index)
		var manifold: Manifold = Manifold.new()
		manifold.shape = shape
		manifold.place = place
		manifold.ground = ground.shape_owner_get_shape(owner_id, 0)
		manifold.world_frame = ground.global_transform * ground.shape_owner_get_transform(owner_id)
		if (
			manifold.ground is ConvexPolygonShape2D
			and ground.shape_owner_get_shape_count(owner_id) == 1
			and not ground.is_shape_owner_one_way_collision_enabled(owner_id)
		):
			manifolds.append(manifold)
	return manifolds


func _is_deeper(a: Manifold, b: Manifold) -> bool:
	return a.depth > b.depth


# Returns a ghost contact, and the deepest one that bears the body there; or neither.
func _find_ghost(manifolds: Array[Manifold]) -> Array[Manifold]:
	for ghost: Manifold in manifolds:
		for support: Manifold in manifolds:
			if (
				ghost.depth > 0.0
				and support.depth >= ghost.depth
				and absf(ghost.normal.cross(support.normal)) > LEAST_TURN
				and _is_ghost(ghost, support, manifolds)
			):
				return [ghost, support]
	return []


# A body of several shapes may strike a shape's buried side with one, and rest on it with another.
func _is_ghost(ghost: Manifold, support: Manifold, manifolds: Array[Manifold]) -> bool:
	if not support.shares_ground(ghost):
		return _is_buried(ghost, support)
	for neighbor: Manifold in manifolds:
		if not neighbor.shares_ground(ghost) and _is_buried(ghost, neighbor):
			return true
	return false


func _is_buried(ghost: Manifold, neighbor: Manifold) -> bool:
	var along: Vector2 = ghost.normal.orthogonal() * REACH
	for point: Vector2 in ghost.points:
		if not _touches(neighbor, point, SLOP):
			return false
		for beside: Vector2 in [point + along, point - along]:
			if _touches(ghost, beside, REACH * LEAST_TURN) and not _touches(neighbor, beside, SLOP):
				return false
	return true


func _touches(manifold: Manifold, point: Vector2, radius: float) -> bool:
	_probe.radius = radius
	return _probe.collide(Transform2D(0.0, point), manifold.ground, manifold.frame)
