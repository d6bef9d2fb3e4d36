extends "recorder.gd"

const MoteFX2D := preload("res://addons/motefx/motefx_2d.gd")


func try_playing() -> int:
	var fire := MoteFX2D.new()
	fire.effect = load("res://fire.mfx")
	fire.seed = 3
	fire.speed_scale = 0
	add(fire).skip(1.0)
	return fire.get_count()
