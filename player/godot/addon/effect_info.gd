@tool
extends RefCounted
## The names in one of a pack's effects. The C library takes each by its place in these lists.

const PARAMETER_PREFIX := "parameters/"
const TRIGGER_PREFIX := "triggers/"

var name: String
var parameters: PackedStringArray
var triggers: PackedStringArray
var emitters: PackedStringArray
## Each parameter's [float] or [Color].
var defaults := {}

var _ranges := {}


func _init(description: Array = ["", [], [], []]) -> void:
	name = description[0]
	triggers = description[2]
	emitters = description[3]
	for parameter: Array in description[1]:
		parameters.append(parameter[0])
		if parameter.size() > 4:
			defaults[parameter[0]] = Color(parameter[3], parameter[4], parameter[5], parameter[6])
		else:
			defaults[parameter[0]] = parameter[3]
			var step := minf(0.001, (parameter[2] - parameter[1]) / 1000.0)
			_ranges[parameter[0]] = "%s,%s,%s" % [parameter[1], parameter[2], step]


## Returns the place of [param wanted], or -1 with an error that lists the right names.
static func find(kind: String, wanted: String, names: PackedStringArray) -> int:
	var index := names.find(wanted)
	if index < 0:
		var known := "Choose from: " + ", ".join(names) if names else "There are none"
		push_error('motefx: no %s is named "%s". %s.' % [kind, wanted, known])
	return index


## Returns whether [param value] is of the parameter's type.
func accepts(parameter: String, value: Variant) -> bool:
	if defaults.get(parameter) is Color:
		return value is Color
	return parameter in defaults and (value is float or value is int)


## Returns the inspector's rows: a field for each parameter, and a button for each trigger.
## A scene saves only the [param changed] parameters, so that the others follow the effect.
func get_properties(changed: Array) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	for parameter in parameters:
		var row := {"name": PARAMETER_PREFIX + parameter, "type": typeof(defaults[parameter])}
		row.usage = PROPERTY_USAGE_DEFAULT if parameter in changed else PROPERTY_USAGE_EDITOR
		if parameter in _ranges:
			row.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": _ranges[parameter]})
		rows.append(row)
	for trigger in triggers:
		var row := {"name": TRIGGER_PREFIX + trigger, "type": TYPE_CALLABLE}
		row.merge({"hint": PROPERTY_HINT_TOOL_BUTTON, "usage": PROPERTY_USAGE_EDITOR})
		row.hint_string = trigger.replace(",", " ") + ",Play"
		rows.append(row)
	return rows
