# Loads level.tscn in Godot 3, and drops a ball at its start. Exits with 0 if the ball comes to rest
# on the terrain, the crates have stayed, and the joints hold the bridge.
extends SceneTree

var level
var ball = RigidBody2D.new()
var frames = 0
var places = {}

func _initialize():
	level = load("res://level.tscn").instance()
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 8
	ball.add_child(shape)
	ball.contact_monitor = true
	ball.contacts_reported = 1
	ball.angular_damp = 5
	for node in level.get_children():
		if node.has_meta("kind") and node.get_meta("kind") == "start":
			ball.position = node.position - Vector2(0, 100)
		if node is RigidBody2D and node.get_meta("name") in ["crate", "plank"]:
			places[node] = node.position
	level.add_child(ball)
	get_root().add_child(level)

func _iteration(_delta):
	frames += 1
	if frames < 600:
		return false
	var ground = ball.get_colliding_bodies()
	var rests = ball.linear_velocity.length() < 1 and ground and ground[0].get_meta("id") == "terrain"
	var strays = 0
	for node in places:
		strays += int(node.position.distance_to(places[node]) > 20)
	print("the ball %s at %s; %d of %d bodies strayed" % ["rests" if rests else "moves", ball.position, strays, places.size()])
	quit(0 if rests and strays == 0 and places else 1)
	return true
