class_name GroundworkPath
extends Path2D
## Moves a body along the curve's points: back and forth, or round and round a closed curve.

const MOST_CONTACTS: int = 64

@export var body: NodePath
## In pixels a second. A change takes effect from where the body is.
@export var speed: float = 0.0
## Seconds of rest at each end, or after each lap.
@export var wait: float = 0.0
## The last point is the first again.
@export var closed: bool = false
## The point at which the body was drawn.
@export var start: int = 0
## It stands still, except in a step for which a sensor has set `triggered`.
@export var waits: bool = false

var triggered: bool = false

var _distances: PackedFloat64Array = PackedFloat64Array([0.0])  # along the curve to each point
var _gone: float = 0.0  # on this leg, which is one way or one lap
var _rested: float = 0.0
var _returns: bool = false

@onready var _body: Node2D = get_node(body) as Node2D


func _ready() -> void:
	for i: int in range(1, curve.point_count):
		var link: float = curve.get_point_position(i - 1).distance_to(curve.get_point_position(i))
		_distances.append(_distances[-1] + link)
	if _body is PhysicsBody2D:
		var platform: RID = (_body as PhysicsBody2D).get_rid()
		PhysicsServer2D.body_set_max_contacts_reported(platform, MOST_CONTACTS)
	_returns = start == curve.point_count - 1
	_gone = 0.0 if _returns else _distances[start]


func _physics_process(delta: float) -> void:
	var runs: bool = triggered or not waits
	triggered = false
	if not runs or speed <= 0.0 or _distances[-1] <= 0.0 or not is_instance_valid(_body):
		return
	_advance(delta)
	var distance: float = _distances[-1] - _gone if _returns else _gone
	var end: int = clampi(_distances.bsearch(distance), 1, _distances.size() - 1)
	var link: float = _distances[end] - _distances[end - 1]
	var share: float = (distance - _distances[end - 1]) / link if link > 0.0 else 0.0
	var from: Vector2 = curve.get_point_position(end - 1)
	var place: Vector2 = to_global(from.lerp(curve.get_point_position(end), share))
	if place != _body.global_position:
		_body.global_position = place
		_wake_riders()


# Godot would leave a sleeping body in the air when a lift sinks away from it.
func _wake_riders() -> void:
	var platform: PhysicsBody2D = _body as PhysicsBody2D
	if platform == null:
		return
	var state: PhysicsDirectBodyState2D = PhysicsServer2D.body_get_direct_state(platform.get_rid())
	for i: int in state.get_contact_count():
		var rider: RigidBody2D = state.get_contact_collider_object(i) as RigidBody2D
		if rider != null:
			rider.sleeping = false


func _advance(seconds: float) -> void:
	var length: float = _distances[-1]
	var leg: float = length / speed + wait
	var time: float = _gone / speed + _rested + seconds
	if not closed and floori(time / leg) % 2 == 1:
		_returns = not _returns
	time = fmod(time, leg)
	_gone = minf(time * speed, length)
	_rested = time - _gone / speed
