/* For each case, writes 400 by 400 pixels, as the back end draws them with the matrix in the
 * arguments. The game's own state is set to get in the way, and must be the same afterward. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <SDL.h>
#include <png.h>

#include "cases.h"
#include "motefx_gl.h"

static const GLenum STATE[] = {
    GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ACTIVE_TEXTURE,
    GL_BLEND,           GL_BLEND_SRC_RGB,        GL_BLEND_EQUATION_RGB,   GL_CULL_FACE,
    GL_DEPTH_TEST,      GL_SCISSOR_TEST,         GL_TEXTURE_BINDING_2D,   GL_VIEWPORT};

static motefx_gl *renderer;
static float matrix[16];

static bool decode(const mfx_image *image, unsigned char *rgba) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, image->png, image->png_size)) return false;
    png.format = PNG_FORMAT_RGBA;
    return png_image_finish_read(&png, NULL, rgba, 0, NULL);
}

static void report(FILE *out, mfx_pack *pack, mfx_world *world, mfx_id copy) {
    (void)copy;
    static unsigned char pixels[400 * 400 * 4];
    GLint before[SDL_arraysize(STATE)][4] = {0}, after[SDL_arraysize(STATE)][4] = {0};
    for (size_t k = 0; k < SDL_arraysize(STATE); k++) glGetIntegerv(STATE[k], before[k]);
    glClear(GL_COLOR_BUFFER_BIT);
    mfx_draw_list list;
    if (!motefx_gl_add_pack(renderer, pack, decode)) exit(3);
    mfx_world_draw(world, MFX_ALL_LAYERS, NULL, &list);
    motefx_gl_draw(renderer, &list, matrix);
    motefx_gl_remove_pack(renderer, pack);
    glReadPixels(0, 0, 400, 400, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    write_block(out, pixels, sizeof pixels);
    for (size_t k = 0; k < SDL_arraysize(STATE); k++) glGetIntegerv(STATE[k], after[k]);
    if (glGetError() || SDL_memcmp(before, after, sizeof before)) exit(4);
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    if (!SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, 400, 400, SDL_WINDOW_OPENGL))) return 5;
    renderer = motefx_gl_new(SDL_LoadFile(argv[1], NULL));
    motefx_gl_matrix((mfx_rectangle){0, 0, 400, 400}, matrix);
    for (int k = 2; k < argc; k++) matrix[k - 2] = strtof(argv[k], NULL);

    glClearColor(32 / 255.0f, 32 / 255.0f, 48 / 255.0f, 1);
    glActiveTexture(GL_TEXTURE1);
    glBlendEquation(GL_FUNC_SUBTRACT);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 400, 400);
    play_cases(report);
    motefx_gl_free(renderer);
    return 0;
}
