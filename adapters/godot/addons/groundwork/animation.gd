class_name GroundworkAnimation
extends Node2D
## Shows its children in turn, as the frames of an animated tile.

## For how long each child is shown.
@export var seconds: PackedFloat64Array

var _period: float = 0.0
var _time: float = 0.0


func _ready() -> void:
	for duration: float in seconds:
		_period += duration
	set_process(_period > 0.0)


func _process(delta: float) -> void:
	_time = fmod(_time + delta, _period)
	var begins: float = 0.0
	for i: int in seconds.size():
		var frame: CanvasItem = get_child(i) as CanvasItem
		frame.visible = begins <= _time and _time < begins + seconds[i]
		begins += seconds[i]
