extends "recorder.gd"


func try_presets() -> Dictionary:
	var positions := {}
	for case: Array in given:
		var fx := MoteFX2D.new()
		fx.effect = load("res://%s.mfx" % case[0])
		add(fx, {"seed": 3, "speed_scale": 0, "position": Vector2(200, 200)})
		fx.skip(0)
		for place: Array in case[2]:
			fx.position = Vector2(place[0], place[1])
			fx.skip(1.0 / 60)
		await photograph(case[0])
		positions[case[0]] = {}
		for emitter: String in case[1]:
			positions[case[0]][emitter] = numbers(fx.get_positions(emitter))
		fx.free()
	return positions
