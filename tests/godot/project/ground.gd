extends "res://stage.gd"
## The add-on's care of the terrain: its seams, and swapping in another build of it.

const Rebuild := preload("res://addons/groundwork/rebuild.gd")


## A body of the game's own crosses the tiles, and neither slows nor hops.
func slides(is_round: bool, speed: float) -> void:
	open("res://scenes/tiles.tscn", 980.0)
	var body: RigidBody2D = _add_slider(is_round)
	await run(0.5)
	body.linear_velocity = Vector2(speed, 0.0)
	var highest: float = 0.0
	for _step: int in 600:
		await get_tree().physics_frame
		highest = minf(highest, body.position.y + 10.0)
	check_near(body.linear_velocity.x, speed, absf(speed) / 100.0, "the speed")
	check_near(highest, 0.0, 0.3, "the highest hop")


## Godot splits each into pieces, of which one touches the ground only with its tip.
func concave_bodies_slide() -> void:
	open("res://scenes/tiles.tscn", 980.0)
	var speeds: Dictionary = {}
	for i: int in 8:
		var body: RigidBody2D = _add_slider(false)
		var outline: CollisionPolygon2D = CollisionPolygon2D.new()
		outline.polygon = PackedVector2Array(
			[Vector2(-10, 10), Vector2(10, 10), Vector2(10, -10), Vector2.ZERO, Vector2(-10, -10)]
		)
		body.get_child(0).queue_free()
		body.add_child(outline)
		body.position.x = 200.0 + 211.0 * i
		speeds[body] = 40.0 + 17.0 * i
	await run(0.5)
	for body: RigidBody2D in speeds:
		var speed: float = speeds[body]
		body.linear_velocity = Vector2(speed, 0.0)
	await run(3.0)
	for body: RigidBody2D in speeds:
		var speed: float = speeds[body]
		check_near(body.linear_velocity.x, speed, speed / 100.0, "the speed")


## This fails once Godot no longer needs the add-on's help.
func snags_without_seams() -> void:
	open("res://scenes/tiles.tscn", 980.0)
	level.get_node("Seams").queue_free()
	var body: RigidBody2D = _add_slider(false)
	await run(0.5)
	body.linear_velocity = Vector2(97.0, 0.0)
	await run(10.0)
	check(body.linear_velocity.x < 90.0, "nothing snags")


func keeps_walls_and_materials() -> void:
	open("res://levels/lanes.tscn", 320.0)
	await run(0.5)
	(named("kerbed") as RigidBody2D).linear_velocity = Vector2(50.0, 0.0)
	(named("sledge") as RigidBody2D).linear_velocity = Vector2(200.0, 0.0)
	await run(3.0)
	check_near(named("kerbed").position.x, 292.0, 1.0, "x of a box at a kerb of 2 pixels")
	check_near(named("sledge").position.x, 425.0, 16.0, "x of a sledge that sand has stopped")


## Over slopes and bends, whose pieces meet at every corner.
func crosses_hills() -> void:
	open("res://levels/bowl.tscn", 980.0)
	var box: RigidBody2D = named("box") as RigidBody2D
	var ball: RigidBody2D = named("ball") as RigidBody2D
	await run(0.5)
	var farthest: Vector2 = Vector2.ZERO
	for _step: int in 150:
		await get_tree().physics_frame
		farthest = farthest.max(Vector2(box.position.x, ball.position.x))
	check(farthest.x > 540.0 and farthest.y > 540.0, "they get no farther than %s" % farthest)
	check((named("wedge") as RigidBody2D).sleeping, "a wedge in a notch does not rest")


## Bodies that stand right on a seam come to rest.
func lets_bodies_sleep() -> void:
	open("res://scenes/tiles.tscn", 980.0)
	var places: Dictionary = {}
	for offset: float in [0.0, 0.001, 0.1, 0.5, 9.9, 9.999, 10.0]:
		for is_round: bool in [false, true]:
			var body: RigidBody2D = _add_slider(is_round)
			body.physics_material_override.friction = 0.6
			body.position.x = 48.0 * (places.size() + 1) + offset
			places[body] = body.position
	await run(3.0)
	for body: RigidBody2D in places:
		var place: Vector2 = places[body]
		check(body.sleeping, "the body at %s is awake" % place)
		check_near(body.position.distance_to(place), 0.0, 1.0, "the move from %s" % place)


func is_rebuilt() -> void:
	open("res://levels/lanes.tscn", 320.0)
	var own: Node = Node.new()
	level.get_node("terrain").add_child(own)
	await run(2.0)
	check((named("kerbed") as RigidBody2D).sleeping, "the box is awake")
	var edited: PackedScene = load("res://levels/lanes-edited.tscn")
	Rebuild.swap_terrain(level, edited)
	check(level.get_node("terrain sand").get_child_count() > 0, "the fill has no shapes")
	await run(2.0)
	check_near(named("kerbed").position.y, 144.0, 1.0, "y of a box that fell on the sledge")
	check_near(named("mill").rotation, 4.0 - TAU, 0.1, "the angle of a mill in new ground")
	var image: Image = await screenshot("lanes-edited", Rect2(0, 0, 640, 320), Vector2i(640, 320))
	check(image.get_pixel(208, 80).a == 0.0, "the art has no crater")
	var drawn: PackedScene = load("res://levels/lanes.tscn")
	Rebuild.swap_terrain(level, drawn)
	await run(0.5)
	check(level.get_node("terrain sand").get_child_count() == 0, "the fill is still there")
	check(level.get_node("terrain").get_child_count() == 4, "the ground is not as it was drawn")
	check(is_instance_valid(own), "the game's own node is gone")


func _add_slider(is_round: bool) -> RigidBody2D:
	var body: RigidBody2D = RigidBody2D.new()
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	if is_round:
		shape.shape = CircleShape2D.new()
	body.add_child(shape)
	body.physics_material_override = PhysicsMaterial.new()
	body.physics_material_override.friction = 0.0
	body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.position = Vector2(8000.0, -10.0)
	add_child(body)
	return body
