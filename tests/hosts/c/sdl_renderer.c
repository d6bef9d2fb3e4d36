/* For each case, writes 400 by 400 pixels, as the manual's code for SDL_Renderer draws them. */
#include <SDL.h>
#include <png.h>

#include "cases.h"
#include "from_the_manual.h"

static SDL_Renderer *renderer;

static SDL_Texture *upload(const mfx_image *image) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    png_image_begin_read_from_memory(&png, image->png, image->png_size);
    png.format = PNG_FORMAT_RGBA;
    void *rgba = malloc(PNG_IMAGE_SIZE(png));
    png_image_finish_read(&png, NULL, rgba, 0, NULL);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    SDL_UpdateTexture(texture, NULL, rgba, 4 * image->width);
    SDL_SetTextureScaleMode(texture, image->smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    free(rgba);
    return texture;
}

static void report(FILE *out, mfx_pack *pack, mfx_world *world, mfx_id copy) {
    (void)copy;
    static unsigned char pixels[400 * 400 * 4];
    SDL_Texture *images[8];
    for (int k = 0; mfx_pack_image(pack, k); k++) images[k] = upload(mfx_pack_image(pack, k));
    mfx_draw_list list;
    mfx_world_draw(world, MFX_ALL_LAYERS, NULL, &list);
    SDL_RenderClear(renderer);
    draw_plain(renderer, images, &list);
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, 4 * 400);
    write_block(out, pixels, sizeof pixels);
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    renderer = SDL_CreateRenderer(SDL_CreateWindow("", 0, 0, 400, 400, 0), -1, 0);
    if (!renderer) return 5;
    SDL_SetRenderDrawColor(renderer, 32, 32, 48, 255);
    play_cases(report);
    return 0;
}
