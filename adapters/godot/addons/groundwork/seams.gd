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
	var ground: Shape2D
	var world_frame: Transform2D
	var frame: Transform2D
	var points: PackedVector2Array = []  # on the ground's shape
	var normal: Vector2  # out of it
	var depth: float = 0.0

	func measure(shape: Shape2D, shape_frame: Transform2D) -> void:
		var pairs: PackedVector2Array = shape.collide_and_get_contacts(shape_frame, ground, frame)
		points.clear()
		depth = 0.0
		for i: int in range(0, pairs.size(), 2):
			points.append(pairs[i + 1])
			if pairs[i].distance_to(pairs[i + 1]) > depth:
				depth = pairs[i].distance_to(pairs[i + 1])
				normal = pairs[i].direction_to(pairs[i + 1])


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
		for owner_id: int in body.get_shape_owners():
			if not body.is_shape_owner_disabled(owner_id):
				var place: Transform2D = body.shape_owner_get_transform(owner_id)
				for i: int in body.shape_owner_get_shape_count(owner_id):
					_lift(body, state, body.shape_owner_get_shape(owner_id, i), place)


func _on_node_added(node: Node) -> void:
	var body: RigidBody2D = node as RigidBody2D
	if body != null and body.is_inside_tree() and body.get_viewport() == get_viewport():
		_bodies[body] = true


func _on_node_removed(node: Node) -> void:
	_bodies.erase(node)


func _lift(
	body: RigidBody2D, state: PhysicsDirectBodyState2D, shape: Shape2D, place: Transform2D
) -> void:
	_query.shape = shape
	_query.transform = state.transform * place
	_query.collision_mask = body.collision_mask
	_query.exclude = [body.get_rid()]
	var hits: Array[Dictionary] = state.get_space_state().intersect_shape(_query, MOST_SHAPES)
	if hits.size() < 2:
		return
	var manifolds: Array[Manifold] = _ground_among(hits, body)
	for _try: int in MOST_LIFTS if manifolds.size() > 1 else 0:
		var to_local: Vector2 = -state.transform.origin
		for manifold: Manifold in manifolds:
			manifold.frame = manifold.world_frame.translated(to_local)
			manifold.measure(shape, state.transform.translated(to_local) * place)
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
func _ground_among(hits: Array[Dictionary], body: RigidBody2D) -> Array[Manifold]:
	var manifolds: Array[Manifold] = []
	for hit: Dictionary in hits:
		var collider: Object = hit["collider"]
		var ground: StaticBody2D = collider as StaticBody2D
		if ground == null or ground in body.get_collision_exceptions():
			continue
		var index: int = hit["shape"]
		var owner_id: int = ground.shape_find_owner(index)
		var manifold: Manifold = Manifold.new()
		manifold.ground = ground.shape_owner_get_shape(owner_id, 0)
		manifold.world_frame = ground.global_transform * ground.shape_owner_get_transform(owner_id)
		if (
			manifold.ground is ConvexPolygonShape2D
			and ground.shape_owner_get_shape_count(owner_id) == 1
			and not ground.is_shape_owner_one_way_collision_enabled(owner_id)
		):
			manifolds.append(manifold)
	return manifolds


# Returns a ghost contact, and the deeper one with the shape that buries it; or neither.
func _find_ghost(manifolds: Array[Manifold]) -> Array[Manifold]:
	for ghost: Manifold in manifolds:
		for support: Manifold in manifolds:
			if (
				ghost.depth > 0.0
				and support.depth >= ghost.depth
				and absf(ghost.normal.cross(support.normal)) > LEAST_TURN
				and _is_buried(ghost, support)
			):
				return [ghost, support]
	return []


func _is_buried(ghost: Manifold, support: Manifold) -> bool:
	var along: Vector2 = ghost.normal.orthogonal() * REACH
	for point: Vector2 in ghost.points:
		if not _touches(support, point, SLOP):
			return false
		for beside: Vector2 in [point + along, point - along]:
			if _touches(ghost, beside, REACH * LEAST_TURN) and not _touches(support, beside, SLOP):
				return false
	return true


func _touches(manifold: Manifold, point: Vector2, radius: float) -> bool:
	_probe.radius = radius
	return _probe.collide(Transform2D(0.0, point), manifold.ground, manifold.frame)
