class_name GroundworkJoint
extends Joint2D
## A joint with what Godot's own lack: limits, a motor of some strength, a spring, and breaking.
##
## `node_a` is the base and `node_b` the mover, and all is measured from how they were drawn.
## Lengths are pixels, and forces are kilogram pixels per second squared.

## The joint bore more than `break_force`, and is about to be freed.
signal broke

enum Type { ROD, HINGE, ROPE, SPRING, WELD, SLIDER, WHEEL }

const Solver := preload("solver.gd")

@export var type: Type = Type.HINGE
## The anchors, each in its own body's frame.
@export var on_base: Vector2
@export var on_mover: Vector2
## A slider's or wheel's direction of travel, in the base's frame.
@export var axis: Vector2
## The distance between the anchors at which a spring rests.
@export var rest_distance: float = 0.0
## It never breaks if this is 0.
@export var break_force: float = 0.0

@export_group("Limits")
## They bound a hinge's angle, a slider's or wheel's travel, and the length of the others.
@export var has_limits: bool = false
@export var lower: float = 0.0
@export var upper: float = 0.0

@export_group("Spring")
@export var spring_stiffness: float = 0.0
@export var spring_damping: float = 0.0

@export_group("Motor")
@export var has_motor: bool = false
## As the tag `motor`: pixels a second on a slider, and otherwise radians. At 0 it brakes.
@export var motor_speed: float = 0.0
## The most force that it gives on a slider, and torque on the others.
@export var motor_strength: float = 0.0
## It brakes, except in a step for which a sensor has set `triggered`.
@export var waits: bool = false

var triggered: bool = false

var _angle: float = 0.0  # of the mover against the base, counting whole turns
var _speed: float = 0.0
var _solver: Solver
var _a: Solver.BodyState
var _b: Solver.BodyState
var _rows: Array[Solver.JacobianRow] = []

@onready var _base: PhysicsBody2D = get_node(node_a) as PhysicsBody2D
@onready var _mover: PhysicsBody2D = get_node(node_b) as PhysicsBody2D


## Gives the solver this step's rows. A joint whose bodies sleep has none.
func add_rows(solver: Solver) -> void:
	_speed = motor_speed if has_motor and (triggered or not waits) else 0.0
	triggered = false
	_rows.clear()
	if not _holds_bodies() or (_speed == 0.0 and _sleeps(_base) and _sleeps(_mover)):
		return
	_solver = solver
	_a = solver.body_of(_base.get_rid())
	_b = solver.body_of(_mover.get_rid())
	var frame_a: Transform2D = _a.state.transform
	var frame_b: Transform2D = _b.state.transform
	_angle += angle_difference(_angle, frame_b.get_rotation() - frame_a.get_rotation())
	var anchor_a: Vector2 = frame_a * on_base
	var anchor_b: Vector2 = frame_b * on_mover
	if type == Type.HINGE or type == Type.WELD:
		_add_pivot(anchor_a, anchor_b)
	elif type == Type.SLIDER or type == Type.WHEEL:
		_add_slide(anchor_a, anchor_b, frame_a.basis_xform(axis))
	else:
		var length: float = anchor_a.distance_to(anchor_b)
		var way: Vector2 = anchor_a.direction_to(anchor_b)
		_add_travel(way, anchor_a - _a.center, anchor_b - _b.center, length)


## The size of the force that it bore in the last step.
func get_force() -> float:
	var impulse: Vector2 = Vector2.ZERO
	for row: Solver.JacobianRow in _rows:
		impulse += row.direction * row.impulse
	return 0.0 if _rows.is_empty() else impulse.length() / _solver.step


## Breaks it now.
func part() -> void:
	for body: PhysicsBody2D in [_base, _mover] if _holds_bodies() else []:
		PhysicsServer2D.body_set_state(body.get_rid(), PhysicsServer2D.BODY_STATE_SLEEPING, false)
	broke.emit()
	queue_free()


## Keeps its bodies from colliding. Godot forgets that when another joint between them goes.
func renew_exceptions() -> void:
	if not disable_collision or not _holds_bodies():
		return
	for node: Node in [self] + get_children():
		var joint: Joint2D = node as Joint2D
		if joint != null and joint.has_node(joint.node_a):
			_mover.add_collision_exception_with(joint.get_node(joint.node_a))


func _holds_bodies() -> bool:
	if not is_instance_valid(_base) or not is_instance_valid(_mover):
		return false
	return _base.is_inside_tree() and _mover.is_inside_tree() and _mover.can_process()


func _sleeps(body: PhysicsBody2D) -> bool:
	return PhysicsServer2D.body_get_state(body.get_rid(), PhysicsServer2D.BODY_STATE_SLEEPING)


func _row() -> Solver.JacobianRow:
	_rows.append(_solver.add_row([get_instance_id(), _rows.size()], _a, _b))
	return _rows[-1]


func _add_pivot(anchor_a: Vector2, anchor_b: Vector2) -> void:
	var step: float = _solver.step
	if has_motor:
		_row().turning(1.0).drive(_speed, motor_strength * step)
	if spring_stiffness > 0.0:
		_row().turning(1.0).spring(_angle, spring_stiffness, spring_damping, step)
	elif type == Type.WELD:
		_row().turning(1.0).hold(_angle, step)
	if has_limits:
		_row().turning(1.0).limit(_angle - lower, step)
		_row().turning(-1.0).limit(upper - _angle, step)
	# Along the mover's arm and across it, the two rows hardly disturb each other.
	var offset_b: Vector2 = anchor_b - _b.center
	var outwards: Vector2 = Vector2.RIGHT if offset_b.is_zero_approx() else offset_b.normalized()
	for way: Vector2 in [outwards, outwards.orthogonal()]:
		_row().along(way, anchor_a - _a.center, offset_b).hold(way.dot(anchor_b - anchor_a), step)


func _add_slide(anchor_a: Vector2, anchor_b: Vector2, way: Vector2) -> void:
	var step: float = _solver.step
	var offset_a: Vector2 = anchor_b - _a.center
	var offset_b: Vector2 = anchor_b - _b.center
	if has_motor:
		var motor: Solver.JacobianRow = _row()
		motor = motor.turning(1.0) if type == Type.WHEEL else motor.along(way, offset_a, offset_b)
		motor.drive(_speed, motor_strength * step)
	_add_travel(way, offset_a, offset_b, way.dot(anchor_b - anchor_a))
	var across: Vector2 = way.orthogonal()
	_row().along(across, offset_a, offset_b).hold(across.dot(anchor_b - anchor_a), step)
	if type == Type.SLIDER:
		_row().turning(1.0).hold(_angle, step)


func _add_travel(way: Vector2, offset_a: Vector2, offset_b: Vector2, travel: float) -> void:
	var step: float = _solver.step
	if spring_stiffness > 0.0:
		var row: Solver.JacobianRow = _row().along(way, offset_a, offset_b)
		row.spring(travel - rest_distance, spring_stiffness, spring_damping, step)
	if has_limits and lower == upper:
		_row().along(way, offset_a, offset_b).hold(travel - lower, step)
	elif has_limits:
		_row().along(way, offset_a, offset_b).limit(travel - lower, step)
		_row().along(-way, offset_a, offset_b).limit(upper - travel, step)
