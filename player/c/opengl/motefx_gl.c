#include "motefx_gl.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(MOTEFX_GL_HEADER)
#include MOTEFX_GL_HEADER
#elif defined(__APPLE__)
#include <OpenGL/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

#define LARGEST_PICTURE 4096
/* Where a material has the width of its image's frame, and then the height. */
#define FRAME_SIZE 22

static const char VERTEX_SHADER[] = //
    "uniform mat4 matrix;\n"
    "uniform vec2 used;\n" /* the share of a plain image's width and height that uv runs over */
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 place;\n"
    "layout(location = 2) in vec4 own_color;\n"
    "layout(location = 3) in vec4 own_shading;\n"
    "out vec3 uv;\n"
    "out vec4 color, shading;\n"
    "void main() {\n"
    "    uv = vec3(place * used, abs(place.y));\n"
    "    color = own_color;\n"
    "    shading = own_shading;\n"
    "    gl_Position = matrix * vec4(position, 0.0, 1.0);\n"
    "}\n";

static const char FRAGMENT_MAIN[] = //
    "in vec3 uv;\n"
    "in vec4 color, shading;\n"
    "out vec4 result;\n"
    "void main() { result = motefx_pixel(uv, color, shading); }\n";

/* For each mfx_blend: the source's and the destination's factors for color, and then for alpha. */
static const GLenum BLENDS[][4] = {
    {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE},
};

typedef struct atlas {
    struct atlas *next;
    const mfx_pack *pack;
    int32_t index;
    GLuint texture;
} atlas;

enum { VERTICES, SHADING, INDICES, BUFFER_COUNT };

struct motefx_gl {
    GLuint program, vertex_array, buffers[BUFFER_COUNT];
    GLint matrix, used, has_material, material;
    int32_t indexed_quads;
    atlas *atlases;
    /* One texture serves every picture. It only grows, and each picture takes a corner of it. */
    GLuint picture, framebuffer;
    int picture_width, picture_height;
    float picture_share[2];
};

/* The game's state */

enum { BLEND, CULL_FACE, DEPTH_TEST, SCISSOR_TEST, SWITCH_COUNT };
static const GLenum SWITCHES[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST};
static const GLenum BLEND_SETTINGS[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                        GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                        GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

typedef struct state {
    GLint program, vertex_array, array_buffer, framebuffer, viewport[4];
    GLint active_texture, textures[2], samplers[2], blend[6];
    bool is_on[SWITCH_COUNT];
} state;

static void set_switch(GLenum name, bool is_on) {
    if (is_on)
        glEnable(name);
    else
        glDisable(name);
}

/* Leaves texture unit 0 active. */
static state save_state(void) {
    state saved;
    glGetIntegerv(GL_CURRENT_PROGRAM, &saved.program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved.vertex_array);
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &saved.array_buffer);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved.framebuffer);
    glGetIntegerv(GL_VIEWPORT, saved.viewport);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &saved.active_texture);
    for (int unit = 1; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &saved.textures[unit]);
        glGetIntegerv(GL_SAMPLER_BINDING, &saved.samplers[unit]);
    }
    for (int k = 0; k < 6; k++) glGetIntegerv(BLEND_SETTINGS[k], &saved.blend[k]);
    for (int k = 0; k < SWITCH_COUNT; k++) saved.is_on[k] = glIsEnabled(SWITCHES[k]);
    return saved;
}

static void restore_target(const state *saved) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->framebuffer);
    glViewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    set_switch(GL_SCISSOR_TEST, saved->is_on[SCISSOR_TEST]);
}

static void restore_state(const state *saved) {
    restore_target(saved);
    glUseProgram(saved->program);
    glBindVertexArray(saved->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, saved->array_buffer);
    for (int unit = 0; unit < 2; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, saved->textures[unit]);
        glBindSampler(unit, saved->samplers[unit]);
    }
    glActiveTexture(saved->active_texture);
    glBlendFuncSeparate(saved->blend[0], saved->blend[1], saved->blend[2], saved->blend[3]);
    glBlendEquationSeparate(saved->blend[4], saved->blend[5]);
    for (int k = 0; k < SWITCH_COUNT; k++) set_switch(SWITCHES[k], saved->is_on[k]);
}

/* Setting up */

static void attach_shader(GLuint program, GLenum stage, const char *first, const char *second) {
    const char *texts[] = {"#version 330 core\n", first, second};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, texts, NULL);
    glCompileShader(shader);
    GLint is_compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        char log[2048];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "motefx: the shader does not compile:\n%s\n", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void set_attribute(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, type, type != GL_FLOAT, (GLsizei)stride, (void *)offset);
}

static void make_vertex_array(motefx_gl *gl) {
    glGenVertexArrays(1, &gl->vertex_array);
    glBindVertexArray(gl->vertex_array);
    glGenBuffers(BUFFER_COUNT, gl->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->buffers[INDICES]);
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffers[VERTICES]);
    set_attribute(0, 2, GL_FLOAT, sizeof(mfx_vertex), offsetof(mfx_vertex, x));
    set_attribute(1, 2, GL_FLOAT, sizeof(mfx_vertex), offsetof(mfx_vertex, u));
    set_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(mfx_vertex), offsetof(mfx_vertex, color));
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffers[SHADING]);
    set_attribute(3, 4, GL_FLOAT, sizeof(mfx_vertex_shading), 0);
}

motefx_gl *motefx_gl_new(const char *shader) {
    motefx_gl *gl = (motefx_gl *)calloc(1, sizeof *gl);
    if (!gl) return NULL;
    gl->program = glCreateProgram();
    attach_shader(gl->program, GL_VERTEX_SHADER, VERTEX_SHADER, "");
    attach_shader(gl->program, GL_FRAGMENT_SHADER, shader, FRAGMENT_MAIN);
    glLinkProgram(gl->program);
    GLint is_linked;
    glGetProgramiv(gl->program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        fputs("motefx: the shader does not link\n", stderr);
        motefx_gl_free(gl);
        return NULL;
    }
    state saved = save_state();
    glUseProgram(gl->program);
    glUniform1i(glGetUniformLocation(gl->program, "lookups"), 1);
    gl->matrix = glGetUniformLocation(gl->program, "matrix");
    gl->used = glGetUniformLocation(gl->program, "used");
    gl->has_material = glGetUniformLocation(gl->program, "has_material");
    gl->material = glGetUniformLocation(gl->program, "material");
    make_vertex_array(gl);
    glGenTextures(1, &gl->picture);
    glGenFramebuffers(1, &gl->framebuffer);
    restore_state(&saved);
    return gl;
}

void motefx_gl_free(motefx_gl *gl) {
    if (!gl) return;
    while (gl->atlases) motefx_gl_remove_pack(gl, gl->atlases->pack);
    glDeleteProgram(gl->program);
    glDeleteVertexArrays(1, &gl->vertex_array);
    glDeleteBuffers(BUFFER_COUNT, gl->buffers);
    glDeleteTextures(1, &gl->picture);
    glDeleteFramebuffers(1, &gl->framebuffer);
    free(gl);
}

/* Textures */

static void fill_texture(int width, int height, const unsigned char *rgba) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void set_filters(GLint shrinking, GLint enlarging) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarging);
}

/* Gives 0 if it cannot be decoded. */
static GLuint upload_image(const mfx_image *image, motefx_gl_decoder *decode) {
    GLuint texture = 0;
    unsigned char *rgba = (unsigned char *)malloc((size_t)4 * image->width * image->height);
    if (rgba && decode(image, rgba)) {
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        fill_texture(image->width, image->height, rgba);
        set_filters(GL_NEAREST, GL_NEAREST);
        if (image->smooth) {
            glGenerateMipmap(GL_TEXTURE_2D);
            set_filters(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
        }
    }
    free(rgba);
    return texture;
}

bool motefx_gl_add_pack(motefx_gl *gl, const mfx_pack *pack, motefx_gl_decoder *decode) {
    state saved = save_state();
    bool is_whole = true;
    for (int32_t index = 0; is_whole && mfx_pack_image(pack, index); index++) {
        atlas *added = (atlas *)malloc(sizeof *added);
        if (added) {
            *added = (atlas){gl->atlases, pack, index, 0};
            added->texture = upload_image(mfx_pack_image(pack, index), decode);
            gl->atlases = added;
        }
        is_whole = added && added->texture;
    }
    restore_state(&saved);
    if (!is_whole) motefx_gl_remove_pack(gl, pack);
    return is_whole;
}

void motefx_gl_remove_pack(motefx_gl *gl, const mfx_pack *pack) {
    for (atlas **link = &gl->atlases; *link;) {
        atlas *each = *link;
        if (each->pack == pack) {
            *link = each->next;
            glDeleteTextures(1, &each->texture);
            free(each);
        } else {
            link = &each->next;
        }
    }
}

static GLuint find_texture(const motefx_gl *gl, const mfx_pack *pack, int32_t index) {
    for (const atlas *each = gl->atlases; each; each = each->next)
        if (each->pack == pack && each->index == index) return each->texture;
    return 0;
}

/* Drawing */

void motefx_gl_matrix(mfx_rectangle view, float matrix[16]) {
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = 2 / (view.right - view.left);
    matrix[5] = 2 / (view.top - view.bottom);
    matrix[12] = -1 - view.left * matrix[0];
    matrix[13] = 1 - view.top * matrix[5];
    matrix[10] = matrix[15] = 1;
}

static void upload_list(motefx_gl *gl, const mfx_draw_list *list) {
    GLsizeiptr quads = list->quad_count;
    bool has_material = false;
    for (int32_t k = 0; k < list->command_count; k++) has_material |= !!list->commands[k].material;
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffers[VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, quads * 4 * sizeof(mfx_vertex), list->vertices, GL_STREAM_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffers[SHADING]);
    glBufferData(GL_ARRAY_BUFFER, quads * 4 * sizeof(mfx_vertex_shading),
                 has_material ? list->shading : NULL, GL_STREAM_DRAW);
    if (quads <= gl->indexed_quads) return;
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, quads * 6 * sizeof(uint32_t), list->indices,
                 GL_STATIC_DRAW);
    gl->indexed_quads = list->quad_count;
}

/* How many of the viewport's pixels a unit of the world spans. */
static float pixels_per_unit(const float matrix[16], const GLint viewport[4]) {
    float width = (float)viewport[2] / 2, height = (float)viewport[3] / 2;
    return fmaxf(hypotf(matrix[0] * width, matrix[1] * height),
                 hypotf(matrix[4] * width, matrix[5] * height));
}

static void open_picture(motefx_gl *gl, const mfx_command *command, float screen_scale) {
    mfx_rectangle box = command->bounds;
    float width = box.right - box.left, height = box.bottom - box.top;
    float scale = command->grid ? 1 / command->grid : screen_scale;
    scale = fminf(scale, LARGEST_PICTURE / fmaxf(width, height));
    int columns = (int)fmaxf(roundf(width * scale), 1),
        rows = (int)fmaxf(roundf(height * scale), 1);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->framebuffer);
    glBindTexture(GL_TEXTURE_2D, gl->picture);
    if (columns > gl->picture_width || rows > gl->picture_height) {
        while (gl->picture_width < columns) gl->picture_width += 256;
        while (gl->picture_height < rows) gl->picture_height += 256;
        fill_texture(gl->picture_width, gl->picture_height, NULL);
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, gl->picture, 0);
    }
    GLint filter = command->grid ? GL_NEAREST : GL_LINEAR;
    set_filters(filter, filter);
    gl->picture_share[0] = (float)columns / (float)gl->picture_width;
    gl->picture_share[1] = (float)rows / (float)gl->picture_height;

    glViewport(0, 0, columns, rows);
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    float matrix[16]; /* upside down, since OpenGL's first row is the bottom one */
    motefx_gl_matrix((mfx_rectangle){box.left, box.bottom, box.right, box.top}, matrix);
    glUniformMatrix4fv(gl->matrix, 1, GL_FALSE, matrix);
}

/* Draws a command's quads, whose uv runs over `share` of the texture's width and height. */
static void draw_quads(const motefx_gl *gl, const mfx_command *command, GLuint texture,
                       const float share[2]) {
    GLuint lookups = find_texture(gl, command->pack, 0);
    if (!lookups) return;
    glUniform1i(gl->has_material, command->material != NULL);
    if (command->material) {
        float material[4 * MFX_MATERIAL_SIZE];
        memcpy(material, command->material, sizeof material);
        material[FRAME_SIZE] *= share[0];
        material[FRAME_SIZE + 1] *= share[1];
        glUniform4fv(gl->material, MFX_MATERIAL_SIZE, material);
        glUniform2f(gl->used, 1, 1);
    } else {
        glUniform2f(gl->used, share[0], share[1]);
    }
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, lookups);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    const GLenum *blend = BLENDS[command->blend];
    glBlendFuncSeparate(blend[0], blend[1], blend[2], blend[3]);
    size_t offset = sizeof(uint32_t) * 6 * command->first_quad;
    glDrawElements(GL_TRIANGLES, 6 * command->quad_count, GL_UNSIGNED_INT, (void *)offset);
}

void motefx_gl_draw(motefx_gl *gl, const mfx_draw_list *list, const float matrix[16]) {
    static const float WHOLE[2] = {1, 1};
    if (!list->quad_count) return;
    state saved = save_state();
    glUseProgram(gl->program);
    glUniformMatrix4fv(gl->matrix, 1, GL_FALSE, matrix);
    glBindVertexArray(gl->vertex_array);
    upload_list(gl, list);
    glBindSampler(0, 0);
    glBindSampler(1, 0);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);

    for (int32_t k = 0; k < list->command_count; k++) {
        const mfx_command *command = &list->commands[k];
        if (command->kind == MFX_OPEN_PICTURE) {
            open_picture(gl, command, pixels_per_unit(matrix, saved.viewport));
        } else if (command->kind == MFX_CLOSE_PICTURE) {
            restore_target(&saved);
            glUniformMatrix4fv(gl->matrix, 1, GL_FALSE, matrix);
            draw_quads(gl, command, gl->picture, gl->picture_share);
        } else {
            draw_quads(gl, command, find_texture(gl, command->pack, command->image), WHOLE);
        }
    }
    restore_state(&saved);
}
