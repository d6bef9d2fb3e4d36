@tool
extends RefCounted
## A node's values for its effect's parameters. They outlast a change of effect, and may be set
## before there is one.

const EffectInfo := preload("effect_info.gd")

var _values := {}


## Returns whether the value was taken. If not, it reports why.
func put(info: EffectInfo, parameter: String, value: Variant) -> bool:
	if not info.name or info.accepts(parameter, value):
		_values[parameter] = value
		return true
	if EffectInfo.find("parameter", parameter, info.parameters) >= 0:
		var type := type_string(typeof(info.defaults[parameter]))
		push_error('motefx: the parameter "%s" takes a %s, not %s.' % [parameter, type, value])
	return false


func read(info: EffectInfo, parameter: String) -> Variant:
	if EffectInfo.find("parameter", parameter, info.parameters) < 0:
		return null
	var value: Variant = _values.get(parameter)
	return value if info.accepts(parameter, value) else info.defaults[parameter]


## Returns the names of those that do not have their defaults.
func get_changed(info: EffectInfo) -> Array:
	var known := _values.keys().filter(func(name: String) -> bool: return name in info.defaults)
	return known.filter(func(name: String) -> bool: return read(info, name) != info.defaults[name])


## Gives a copy the parameter's value. Returns null, or a sentence that says what is wrong.
func send(info: EffectInfo, parameter: String, copy: RefCounted) -> Variant:
	var value: Variant = _values.get(parameter)
	if not info.accepts(parameter, value):
		return null
	var index := info.parameters.find(parameter)
	if value is Color:
		return copy.set_color(index, value.r, value.g, value.b, value.a)
	return copy.set_number(index, float(value))
