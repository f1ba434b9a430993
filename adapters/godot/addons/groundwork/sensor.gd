class_name GroundworkSensor
extends Area2D
## Runs paths and motors while a RigidBody2D or a CharacterBody2D touches it.

signal pressed
signal released

## Each is a GroundworkPath or a GroundworkJoint.
@export var targets: Array[NodePath] = []
## Once it has been touched, its targets keep running.
@export var latch: bool = false

var is_pressed: bool = false

var _was_ever_pressed: bool = false


func _physics_process(_delta: float) -> void:
	if get_overlapping_bodies().any(_presses) != is_pressed:
		is_pressed = not is_pressed
		_was_ever_pressed = true
		if is_pressed:
			pressed.emit()
		else:
			released.emit()
	if is_pressed or (latch and _was_ever_pressed):
		for target: NodePath in targets:
			if has_node(target):
				get_node(target).set(&"triggered", true)


func _presses(node: Node2D) -> bool:
	if not (node is RigidBody2D or node is CharacterBody2D):
		return false
	var body: PhysicsBody2D = node as PhysicsBody2D
	var group: int = get_meta("group", 0)
	if group != 0 and group == body.get_meta("group", 0):
		return group > 0
	return body.collision_mask & collision_layer != 0
