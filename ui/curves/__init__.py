"""The curve, gradient and easing editors."""
