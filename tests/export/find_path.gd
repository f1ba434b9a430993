# Loads level.tscn in Godot 3, and asks its Navigation2D for a path from the start to the goal.
extends SceneTree

var level

func _initialize():
	level = load("res://level.tscn").instance()
	get_root().add_child(level)

func _iteration(_delta):
	var goal = level.get_node("goal").position
	var path = level.get_node("Navigation").get_simple_path(level.get_node("start").position, goal)
	var arrives = path.size() > 2 and path[path.size() - 1].distance_to(goal) < 7
	print("the path of %d points %s" % [path.size(), "arrives" if arrives else "stops short"])
	quit()
	return true
