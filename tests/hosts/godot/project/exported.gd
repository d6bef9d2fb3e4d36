extends "recorder.gd"


func try_playing() -> int:
	var fire: MoteFX2D = add(load("res://fire.tscn").instantiate())
	fire.skip(1.0)
	await photograph("fire")
	return fire.get_count()
