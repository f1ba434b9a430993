extends "res://stage.gd"
## Plays one of the scenes in tests/scenes.

const Joint := preload("res://addons/groundwork/joint.gd")
const Rebuild := preload("res://addons/groundwork/rebuild.gd")

var _broken: Array[String] = []
var _carve_count: int = 0


func play(scene: Dictionary) -> void:
	var file: String = scene["level"]
	var gravity: float = scene["gravity"]
	open("res://scenes/%s.tscn" % file.get_basename(), gravity)
	for node: Node in level.get_children():
		var joint: Joint = node as Joint
		if joint != null:
			joint.broke.connect(_broken.append.bind(joint.get_meta("name")))
	await get_tree().physics_frame
	for step: Dictionary in scene["steps"]:
		await _take(step)


func _take(step: Dictionary) -> void:
	var title: String = step.get("body", step.get("joint", ""))
	var node: Node2D = named(title)
	var x: float = step.get("x", 0.0)
	var y: float = step.get("y", 0.0)
	var value: float = step.get("value", step.get("seconds", 0.0))
	match step["do"]:
		"run":
			await run(value)
		"set_velocity":
			(node as RigidBody2D).linear_velocity = Vector2(x, y)
		"set_motor":
			(node as Joint).motor_speed = value
		"carve":
			_carve_count += 1
			var rebuilt: PackedScene = load("res://scenes/%s-%d.tscn" % [name, _carve_count])
			Rebuild.swap_terrain(level, rebuilt)
		"expect":
			var what: String = step["what"]
			var within: float = step["within"]
			var found: float = _measure(node as PhysicsBody2D, what, Vector2(x, y), value)
			check_near(found, value, within, "%s of %s" % [what, title])
		"expect_broken":
			check(node == null and title in _broken, title + " holds")
		"expect_whole":
			check(node != null and title not in _broken, title + " broke")
		_:
			check(false, "the step %s is unknown" % step)


func _measure(body: PhysicsBody2D, what: String, from: Vector2, wanted: float) -> float:
	var state: PhysicsDirectBodyState2D = PhysicsServer2D.body_get_direct_state(body.get_rid())
	var measures: Dictionary = {
		"x": body.position.x,
		"y": body.position.y,
		"vx": state.linear_velocity.x,
		"vy": state.linear_velocity.y,
		"distance": body.position.distance_to(from),
		"angle": wanted + angle_difference(wanted, body.rotation),
		"spin": state.angular_velocity,
		"mass": body.get(&"mass"),
	}
	return measures[what]
