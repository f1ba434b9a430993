extends "res://stage.gd"
## Plays the examples, and the levels of tests/godot/levels.

const Joint := preload("res://addons/groundwork/joint.gd")

## The share of pixels that may differ from the library's own picture, since Godot does not smooth
## edges here; and how far a channel must be off to count.
const MOST_DIFFERENT: float = 0.03
const VISIBLE_DIFFERENCE: float = 0.15


## Compares the level as it was drawn with the picture that `--art` makes of it.
func looks_as_drawn(title: String) -> void:
	process_mode = Node.PROCESS_MODE_DISABLED
	open("res://levels/%s.tscn" % title, 0.0)
	var wanted: Image = Image.new()
	var file: PackedByteArray = FileAccess.get_file_as_bytes("res://levels/%s.png" % title)
	check(wanted.load_png_from_buffer(file) == OK, "the picture is damaged")
	var found: Image = await screenshot(title, _bounds(), wanted.get_size())
	var different: float = 0.0
	for y: int in range(0, wanted.get_height(), 2):
		for x: int in range(0, wanted.get_width(), 2):
			var color: Color = wanted.get_pixel(x, y)
			var off: Color = found.get_pixel(x, y) - Color(color * color.a, color.a)
			if (
				maxf(maxf(absf(off.r), absf(off.g)), maxf(absf(off.b), absf(off.a)))
				> VISIBLE_DIFFERENCE
			):
				different += 4.0 / (wanted.get_width() * wanted.get_height())
	check_near(different, 0.0, MOST_DIFFERENT, "the share of different pixels")


## Asks Godot for a path from the start to the goal, through the scene's navigation mesh.
func finds_a_way(title: String) -> void:
	open("res://levels/%s.tscn" % title, 0.0)
	var map: RID = (level.get_node("Navigation") as NavigationRegion2D).get_navigation_map()
	var from: Vector2 = (level.get_node("start") as Node2D).position
	var to: Vector2 = (level.get_node("goal") as Node2D).position
	var path: PackedVector2Array = []
	for _try: int in 20:
		if path.is_empty():
			await run(0.25)
			path = NavigationServer2D.map_get_path(map, from, to, true)
	check(path.size() > 2, "there is no path round the obstacles")
	check(not path.is_empty() and path[-1].distance_to(to) < 7.0, "the path stops short")


## A lamp at the start lights the air beside it, and not the ground below.
func casts_shadows() -> void:
	open("res://levels/cavern.tscn", 0.0)
	(level.get_node("Art") as Node2D).visible = false
	var wall: ColorRect = ColorRect.new()
	wall.size = _bounds().size
	wall.color = Color(0.3, 0.3, 0.3)
	var glow: Image = Image.create_empty(800, 800, false, Image.FORMAT_RGBA8)
	glow.fill(Color.WHITE)
	var lamp: PointLight2D = PointLight2D.new()
	lamp.texture = ImageTexture.create_from_image(glow)
	lamp.shadow_enabled = true
	lamp.position = (level.get_node("start") as Node2D).position - Vector2(0.0, 16.0)
	level.add_child(wall)
	level.add_child(lamp)
	var image: Image = await screenshot("cavern-lit", _bounds(), Vector2i(_bounds().size))
	var at: Vector2i = Vector2i(lamp.position)
	check(image.get_pixelv(at + Vector2i(20, 0)).r > 0.5, "the air is dark")
	check(image.get_pixelv(at + Vector2i(0, 100)).r < 0.4, "the ground is lit")


func meadow() -> void:
	open("res://levels/meadow.tscn", 980.0)
	var places: Dictionary = {}
	for node: Node in level.get_children():
		if node.get_meta("name", "") in ["crate", "plank", "swing"]:
			places[node] = (node as Node2D).position
	var player: RigidBody2D = _add_box(level.get_node("start") as Node2D)
	await run(6.0)
	check(player.linear_velocity.length() < 2.0, "the player does not come to rest")
	check(places.size() == 12, "bodies are missing")
	for body: Node2D in places:
		var place: Vector2 = places[body]
		check_near(body.position.distance_to(place), 0.0, 24.0, "the move of " + body.name)
	await screenshot("meadow-played", _bounds(), Vector2i(_bounds().size))


## Drives through the door, up the lift and over the bridge.
func canyon() -> void:
	open("res://levels/canyon.tscn", 16.0 * 32.0)
	var car: Node2D = named("car")
	var goal: Node2D = level.get_node("goal") as Node2D
	await run(1.0)
	for title: String in ["rear axle", "front axle"]:
		(named(title) as Joint).motor_speed = 12.0
	for _try: int in 160:
		if car.position.x < goal.position.x - 100.0:
			await run(0.25)
	check(car.position.distance_to(goal.position) < 120.0, "the car stops at %s" % car.position)
	await screenshot("canyon-played", _bounds(), Vector2i(_bounds().size))


func drives_as_in_the_manual() -> void:
	open("res://levels/canyon.tscn", 0.0)
	var game: Node2D = _manual_script()
	var axle: Joint = named("rear axle") as Joint
	axle.motor_speed = 12.0
	level.reparent(game, false)
	add_child(game)
	await run(0.1)
	check(axle.motor_speed == 0.0, "the keys do not set the motor")
	check(level.get_node("plate").has_connections(&"pressed"), "nothing hears the plate")


func blasts_as_in_the_manual() -> void:
	open("res://levels/meadow.tscn", 0.0)
	var point: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	point.position = Vector2(200.0, 430.0)
	await run(0.1)
	check(not world_2d.direct_space_state.intersect_point(point).is_empty(), "there is no ground")
	# Its other functions are the canyon's, and run only in the tree.
	var game: Node2D = _manual_script()
	level.reparent(game, false)
	game.call(&"blast")
	level.reparent(self, false)
	game.queue_free()
	await run(0.1)
	check(world_2d.direct_space_state.intersect_point(point).is_empty(), "there is no crater")


func traps() -> void:
	open("res://levels/traps.tscn", 320.0)
	await run(2.0)
	check_near((named("ell") as RigidBody2D).inertia, 1877.33, 1.0, "the inertia of an L")
	check_near(named("mill").rotation, 2.0, 0.1, "the angle of a mill within two materials")
	check(named("trigger").position.y > 500.0, "a dynamic sensor does not fall")
	check(named("trigger").get_node("sensor") is Area2D, "a dynamic sensor has no area")
	check_near(named("lantern").position.y, 100.0, 1.0, "y of a sensor on a rod")
	check(named("weak") == null, "the weak rod holds")
	check_near(named("twice").position.y, 290.0, 1.0, "y of a body that lost one of two joints")
	check_near(named("tray").position.y, 100.0, 1.0, "y of a light tray under a heavy load")
	check(named("gem") is Area2D and named("gem").get_child_count() == 0, "the gem is no instance")
	var patrol: Path2D = named("patrol").get_node("path") as Path2D
	var end: Vector2 = patrol.to_global(patrol.curve.get_point_position(2))
	check(end.is_equal_approx(Vector2(600.0, 60.0)), "the patrol ends at %s" % end)
	var image: Image = await screenshot("traps", _bounds(), Vector2i(_bounds().size))
	check(image.get_pixel(616, 316).g > 0.6, "the JPEG is not shown")


func layers() -> void:
	open("res://levels/layers.tscn", 0.0)
	await screenshot("layers-later", Rect2(32.0, 0.0, 128.0, 64.0), Vector2i(512, 256))
	var hills: Node2D = level.get_node("Art/hills") as Node2D
	check(
		hills.position.is_equal_approx(Vector2(48.0, 0.0)), "the hills are at %s" % hills.position
	)
	var frames: Array[Node] = level.get_node("Art/water").get_children()
	var shown: Array[bool] = []
	for _second: int in 3:
		await run(1.0)
		shown.append((frames[1] as Node2D).visible)
	check(true in shown and false in shown, "the water stands still")


func names() -> void:
	open("res://levels/names.tscn", 0.0)
	var title: String = '"]\n[node name="x"] \\ %s höhle ' + String.chr(0x85) + String.chr(0x1F600)
	check(named(title) is Marker2D, "the name has changed")


func mound() -> void:
	open("res://levels/mound.tscn", 0.0)
	var ball: RigidBody3D = RigidBody3D.new()
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	ball.add_child(shape)
	ball.position = Vector3(4.0, 9.0, 4.0)
	var camera: Camera3D = Camera3D.new()
	camera.transform = Transform3D(Basis(), Vector3(34.0, 24.0, 44.0)).looking_at(
		Vector3(16, 4, 16)
	)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation = Vector3(-1.0, 0.3, 0.0)
	for node: Node in [ball, camera, sun]:
		level.add_child(node)
	await run(3.0)
	check_near(ball.position.y, 4.5, 0.6, "the height of the ball")
	check(level.get_node("flower") is Marker3D, "the flower is missing")
	var image: Image = await screenshot("mound", Rect2(0, 0, 480, 320), Vector2i(480, 320))
	var middle: Color = image.get_pixel(240, 160)
	check(middle.g > 0.3 and middle.g > 1.5 * middle.r, "the grass is %s" % middle)


func pond() -> void:
	open("res://levels/pond.tscn", 0.0)
	var ball: RigidBody3D = RigidBody3D.new()
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	ball.add_child(shape)
	ball.position = Vector3(16.0, 10.0, 16.0)
	var camera: Camera3D = Camera3D.new()
	camera.transform = Transform3D(Basis(), Vector3(24.0, 26.0, 36.0)).looking_at(
		Vector3(16, 7, 16)
	)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation = Vector3(-1.0, 0.3, 0.0)
	for node: Node in [ball, camera, sun]:
		level.add_child(node)
	await run(3.0)
	var water: Area3D = level.get_node("water_0/water")
	check(water.overlaps_body(ball), "the water does not feel the ball")
	check_near(water.position.y - ball.position.y, 3.5, 0.3, "the depth of the ball")
	var image: Image = await screenshot("pond", Rect2(0, 0, 480, 320), Vector2i(480, 320))
	var middle: Color = image.get_pixel(240, 160)
	check(middle.b > 0.3 and middle.r > 0.3, "blue water over a red bed is %s" % middle)


func _manual_script() -> Node2D:
	var game: Node2D = Node2D.new()
	game.set_script(load("res://manual.gd"))
	return game


func _bounds() -> Rect2:
	return level.get_meta("bounds")


func _add_box(over: Node2D) -> RigidBody2D:
	var box: RigidBody2D = RigidBody2D.new()
	var shape: CollisionShape2D = CollisionShape2D.new()
	var look: ColorRect = ColorRect.new()
	shape.shape = RectangleShape2D.new()
	look.position = Vector2(-10.0, -10.0)
	look.size = Vector2(20.0, 20.0)
	look.color = Color.RED
	box.add_child(shape)
	box.add_child(look)
	box.position = over.position - Vector2(0.0, 40.0)
	level.add_child(box)
	return box
