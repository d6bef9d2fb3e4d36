"""The color picker, with its numbers, its swatches and its eyedropper."""
