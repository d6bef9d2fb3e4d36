@tool
extends RefCounted
## Tells a copy where its node is. A copy has one scale, so an uneven one counts as its mean.

var _copy: RefCounted
var _transform: Transform2D
var _is_placed := false
var _angle := 0.0


func _init(copy: RefCounted = null) -> void:
	_copy = copy


## Makes the next [method follow] a move, which ends a velocity that the game has given.
func forget() -> void:
	_is_placed = false


## Returns null, or a sentence that says what is wrong.
func follow(transform: Transform2D, teleport: bool) -> Variant:
	if _is_placed and transform == _transform and not teleport:
		return null
	var problem: Variant = null
	if not _is_placed or transform.x != _transform.x or transform.y != _transform.y:
		problem = _orient(transform)
	_is_placed = true
	_transform = transform
	return problem if problem else _copy.move_to(transform.origin.x, transform.origin.y, teleport)


func _orient(transform: Transform2D) -> Variant:
	var area := transform.determinant()
	var angle := transform.get_rotation()
	# Either flip gives a mirror image. The one that needs the lesser turn is the one that was meant.
	var flip_x := area < 0.0 and absf(angle_difference(_angle, angle)) > PI / 2.0
	_angle = (-transform.x).angle() if flip_x else angle
	return _copy.orient(rad_to_deg(_angle), sqrt(absf(area)), flip_x, area < 0.0 and not flip_x)
