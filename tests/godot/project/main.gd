extends Node
## Plays all the scenes at once, each in its own world, and prints what failed.

const Stage := preload("res://stage.gd")
const SharedScene := preload("res://shared_scene.gd")
const Examples := preload("res://examples.gd")
const Ground := preload("res://ground.gd")

var _playing: int = 0
var _check_count: int = 0
var _failure_count: int = 0


func _ready() -> void:
	var scenes: Array = JSON.parse_string(FileAccess.get_file_as_string("res://scenes.json"))
	for scene: Dictionary in scenes:
		var title: String = scene["name"]
		_play(SharedScene.new(), title, &"play", [scene])
	for title: String in ["meadow", "canyon", "cavern", "mine", "temple", "island", "pictures"]:
		_play(Examples.new(), title + " as drawn", &"looks_as_drawn", [title])
	for title: String in ["meadow", "cavern"]:
		_play(Examples.new(), title + " on foot", &"finds_a_way", [title])
	for speed: float in [6.0, 97.0, -410.0]:
		for is_round: bool in [false, true]:
			var title: String = "a %s at %d" % ["ball" if is_round else "box", speed]
			_play(Ground.new(), title, &"slides", [is_round, speed])
	for title: String in ["snags_without_seams", "keeps_walls_and_materials", "crosses_hills"]:
		_play(Ground.new(), title, title, [])
	for title: String in ["concave_bodies_slide", "lets_bodies_sleep", "is_rebuilt"]:
		_play(Ground.new(), title, title, [])
	for title: String in ["drives_as_in_the_manual", "blasts_as_in_the_manual"]:
		_play(Examples.new(), title, title, [])
	_play(Examples.new(), "cavern by lamplight", &"casts_shadows", [])
	for title: String in ["meadow", "canyon", "traps", "layers", "names", "mound", "pond"]:
		_play(Examples.new(), title, title, [])


func _play(stage: Stage, title: String, method: StringName, arguments: Array) -> void:
	_playing += 1
	stage.name = title
	add_child(stage)
	await stage.callv(method, arguments)
	stage.check(stage.check_count > 0, "nothing was checked")
	for failure: String in stage.failures:
		print(failure)
	_check_count += stage.check_count - 1
	_failure_count += stage.failures.size()
	stage.queue_free()
	await get_tree().process_frame
	_playing -= 1
	if _playing == 0:
		var version: String = Engine.get_version_info()["string"]
		print("Godot %s: %d checks; %d failed" % [version, _check_count, _failure_count])
		get_tree().quit()
