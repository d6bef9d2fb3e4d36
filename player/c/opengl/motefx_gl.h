/* Draws motefx's draw lists with OpenGL 3.3. Copy this file and motefx_gl.c into your game.
 *
 * Every call needs the context to be current. To use a loader, name its header as you compile:
 * -DMOTEFX_GL_HEADER='<glad/gl.h>'. Windows needs one.
 */
#ifndef MOTEFX_GL_H
#define MOTEFX_GL_H

#include "motefx.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct motefx_gl motefx_gl;

/* Writes an image's width * height * 4 bytes, top row first, and says whether it could. */
typedef bool motefx_gl_decoder(const mfx_image *, unsigned char *rgba);

/* `shader` is the text of motefx.glsl. If it does not compile, prints why and gives NULL. */
motefx_gl *motefx_gl_new(const char *shader);
void motefx_gl_free(motefx_gl *);

/* Uploads a pack's images. Commands from a pack that has not been added are not drawn. */
bool motefx_gl_add_pack(motefx_gl *, const mfx_pack *, motefx_gl_decoder *);
/* Call this before `mfx_pack_free`, since another pack may get its address. */
void motefx_gl_remove_pack(motefx_gl *, const mfx_pack *);

/* Draws into the current framebuffer, within its viewport, scissor and stencil test, and leaves the
 * state as it was. `matrix` takes the world to clip space, column by column. */
void motefx_gl_draw(motefx_gl *, const mfx_draw_list *, const float matrix[16]);

/* The matrix with which a rectangle of the world fills the viewport. */
void motefx_gl_matrix(mfx_rectangle view, float matrix[16]);

#ifdef __cplusplus
}
#endif

#endif
