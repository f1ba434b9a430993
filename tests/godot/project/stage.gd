extends SubViewport
## A level in a world of its own, and the checks that are made of it.

var level: Node
var check_count: int = 0
var failures: PackedStringArray = []


func open(file: String, gravity: float) -> void:
	render_target_update_mode = SubViewport.UPDATE_DISABLED
	transparent_bg = true
	own_world_3d = true
	PhysicsServer2D.area_set_param(world_2d.space, PhysicsServer2D.AREA_PARAM_GRAVITY, gravity)
	var scene: PackedScene = load(file)
	level = scene.instantiate()
	add_child(level)


func run(seconds: float) -> void:
	for _step: int in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


## The first of the level's children that has this name in the level, or null.
func named(title: String) -> Node2D:
	for node: Node in level.get_children():
		if node.get_meta("name", "") == title:
			return node as Node2D
	return null


func check(holds: bool, what: String) -> void:
	check_count += 1
	if not holds:
		failures.append("%s: %s" % [name, what])


func check_near(found: float, wanted: float, within: float, what: String) -> void:
	check(absf(found - wanted) <= within, "%s is %f, not %f ± %f" % [what, found, wanted, within])


## Draws that part of the level, and prints it for the script that runs the project.
func screenshot(title: String, view: Rect2, pixels: Vector2i) -> Image:
	size = pixels
	var zoom: Vector2 = Vector2(pixels) / view.size
	canvas_transform = Transform2D(0.0, zoom, 0.0, -view.position * zoom)
	level.propagate_call(&"_process", [0.0])
	render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var image: Image = get_texture().get_image()
	print("screenshot %s %s" % [title, Marshalls.raw_to_base64(image.save_png_to_buffer())])
	return image
