@tool
extends RefCounted
## Tells a copy where its node is. A copy has one scale, so an uneven one counts as its mean.

const NOWHERE := Transform2D(Vector2.INF, Vector2.INF, Vector2.INF)

## What the copy was last told.
var transform := NOWHERE

var _copy: RefCounted
var _angle := 0.0


func _init(copy: RefCounted = null) -> void:
	_copy = copy


## Returns null, or a sentence that says what is wrong.
func follow(to: Transform2D, teleport: bool) -> Variant:
	var has_turned := to.x != transform.x or to.y != transform.y
	transform = to
	var problem: Variant = _orient() if has_turned else null
	return problem if problem else _copy.move_to(to.origin.x, to.origin.y, teleport)


func _orient() -> Variant:
	var area := transform.determinant()
	var angle := transform.get_rotation()
	# Either flip gives a mirror image. The one that needs the lesser turn is the one that was meant.
	var flip_x := area < 0.0 and absf(angle_difference(_angle, angle)) > PI / 2.0
	_angle = (-transform.x).angle() if flip_x else angle
	return _copy.orient(rad_to_deg(_angle), sqrt(absf(area)), flip_x, area < 0.0 and not flip_x)
