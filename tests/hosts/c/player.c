/* Linked into the example in place of a person: it keeps a steady clock, presses R, and quits after
 * FRAMES frames, leaving the last in frame.bin and printing the window's title. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>
#include <stdlib.h>

static int frame;

Uint64 __wrap_SDL_GetTicks64(void) { return (Uint64)frame * 25; }

void __wrap_SDL_GL_SwapWindow(SDL_Window *window) {
    static unsigned char pixels[960 * 560 * 4];
    if (++frame == 10) SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_r}});
    if (frame != atoi(getenv("FRAMES"))) return;
    glReadPixels(0, 0, 960, 560, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    fwrite(pixels, sizeof pixels, 1, fopen("frame.bin", "wb"));
    puts(SDL_GetWindowTitle(window));
    SDL_PushEvent(&(SDL_Event){SDL_QUIT});
}
