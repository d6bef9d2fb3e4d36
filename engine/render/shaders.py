"""GLSL 3.30 for the OpenGL renderer. Colors leave the fragment shader premultiplied."""

_SHARED = """
#version 330 core
uniform vec4 view;  // clip position = (world - view.xy) * view.zw - sign(view.zw)
out vec3 texel;
out vec4 tint;
flat out float sharpen;

void place(vec2 world, vec4 color, float glow) {
    gl_Position = vec4((world - view.xy) * view.zw - sign(view.zw), 0.0, 1.0);
    tint = vec4(color.rgb * color.a, color.a * (1.0 - glow));
}
"""

QUAD_VERTEX = (
    _SHARED
    + """
uniform sampler2DArray frames;
in float x, y, width, height, rotation, frame, glow;
in vec4 color;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 offset = (corner - 0.5) * vec2(width, height) * sign(color.a);
    float angle = radians(mod(rotation, 360.0));
    float c = cos(angle), s = sin(angle);
    texel = vec3(corner, frame);
    // Mipmaps follow the more shrunken side, which would smear a squashed sprite along the other.
    vec2 shrink = vec2(textureSize(frames, 0)) / max(abs(vec2(width, height)), 1e-6);
    sharpen = min(abs(log2(shrink.x / shrink.y)), 1.0);
    place(vec2(x, y) + mat2(c, s, -s, c) * offset, color, glow);
}
"""
)

STRIP_VERTEX = (
    _SHARED
    + """
in vec2 position;
in float glow;
in vec4 color;

void main() {
    texel = vec3(0.5, gl_VertexID & 1, 0.0);
    sharpen = 0.0;
    place(position, color, glow);
}
"""
)

FRAGMENT = """
#version 330 core
uniform sampler2DArray frames;
uniform float cover;  // 0 for added light, which hides nothing
in vec3 texel;
in vec4 tint;
flat in float sharpen;
out vec4 result;

void main() {
    result = texture(frames, texel, -sharpen) * tint * vec4(1.0, 1.0, 1.0, cover);
}
"""
