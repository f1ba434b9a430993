class_name GroundworkParallax
extends Node2D
## Moves its children by (1 - `factor`) times the centre of the view, measured from `origin`.
##
## Parallax2D measures from the view's corner, so art would lie elsewhere in each size of window.

@export var factor: Vector2 = Vector2.ONE
@export var origin: Vector2 = Vector2.ZERO

@onready var _parent: Node2D = get_parent() as Node2D


func _ready() -> void:
	process_priority = 100  # after the camera has moved
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


func _process(_delta: float) -> void:
	var to_level: Transform2D = _parent.get_global_transform_with_canvas().affine_inverse()
	position = (Vector2.ONE - factor) * (to_level * get_viewport_rect().get_center() - origin)
