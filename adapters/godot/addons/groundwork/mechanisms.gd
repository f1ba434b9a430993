class_name GroundworkMechanisms
extends Node
## Solves the joints that stand beside it in a level, and gives the level's bodies Box2D's filter.

## The joint bore more than its `break_force`, and is about to be freed.
signal joint_broke(joint: Joint2D)

const Joint := preload("joint.gd")
const Solver := preload("solver.gd")

## More make long chains and heavy loads stiffer, and take longer.
@export_range(1, 100) var iterations: int = 12

var _joints: Array[Joint] = []
var _solver: Solver = Solver.new()


func _ready() -> void:
	process_physics_priority = 100  # after the game has set its velocities and motors
	var bodies_by_filter: Dictionary = {}
	for node: Node in get_parent().get_children():
		var joint: Joint = node as Joint
		var body: PhysicsBody2D = node as PhysicsBody2D
		if joint != null:
			_joints.append(joint)
			joint.broke.connect(_on_joint_broke.bind(joint))
		elif body != null:
			var group: int = body.get_meta("group", 0)
			var filter: Vector3i = Vector3i(body.collision_layer, body.collision_mask, group)
			var alike: Array = bodies_by_filter.get_or_add(filter, [])
			alike.append(body)
	for first: Vector3i in bodies_by_filter:
		for second: Vector3i in bodies_by_filter:
			if first.y & second.x != 0 and not _box2d_lets_collide(first, second):
				var movers: Array = bodies_by_filter[first]
				var others: Array = bodies_by_filter[second]
				_keep_apart(movers, others)


func _physics_process(delta: float) -> void:
	if delta <= 0.0:
		return
	for i: int in range(_joints.size() - 1, -1, -1):
		if not is_instance_valid(_joints[i]):
			_joints.remove_at(i)
	_solver.begin(delta)
	for joint: Joint in _joints:
		joint.add_rows(_solver)
	_solver.finish(iterations)
	for joint: Joint in _joints:
		if joint.break_force > 0.0 and joint.get_force() > joint.break_force:
			joint.part()


# A filter is a category, a mask and a group. Godot asks only the mask of the body that moves.
func _box2d_lets_collide(first: Vector3i, second: Vector3i) -> bool:
	if first.z != 0 and first.z == second.z:
		return first.z > 0
	return first.y & second.x != 0 and second.y & first.x != 0


func _keep_apart(movers: Array, others: Array) -> void:
	for mover: PhysicsBody2D in movers:
		for other: PhysicsBody2D in others if mover is RigidBody2D else []:
			mover.add_collision_exception_with(other)


func _on_joint_broke(joint: Joint) -> void:
	joint.tree_exited.connect(_renew_exceptions)
	joint_broke.emit(joint)


func _renew_exceptions() -> void:
	for i: int in _joints.size():
		if is_instance_valid(_joints[i]) and not _joints[i].is_queued_for_deletion():
			_joints[i].renew_exceptions()
