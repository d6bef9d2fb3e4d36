/* Bricks: steer the paddle with the mouse. Each brick bursts with another effect, whose particles
 * bounce on the bricks that are left. Press R to load the pack again. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "motefx_gl.h"

enum { WIDTH = 960, HEIGHT = 560, BRICK = 40, COLUMNS = WIDTH / BRICK, ROWS = HEIGHT / BRICK };
enum { PADDLE_Y = HEIGHT - 30, PADDLE_REACH = 70, BEHIND = -1, IN_FRONT = 0 };

static const double DEGREES_PER_RADIAN = 57.29578;
static const mfx_host HOST = {malloc, free};
static const mfx_rectangle VIEW = {0, 0, WIDTH, HEIGHT};

static SDL_Window *window;
static motefx_gl *renderer;
static mfx_pack *pack;
static mfx_world *world;
static mfx_solids *level;
static mfx_id trail;

static bool bricks[ROWS][COLUMNS];
static double paddle = WIDTH / 2.0, ball_x = 300, ball_y = 480, speed_x = 260, speed_y = -380;
static int score;

static void give_up(const char *problem) {
    fprintf(stderr, "%s\n", problem);
    exit(1);
}

static bool decode_png(const mfx_image *image, unsigned char *rgba) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, image->png, image->png_size)) return false;
    png.format = PNG_FORMAT_RGBA;
    bool fits = png.width == (unsigned)image->width && png.height == (unsigned)image->height;
    bool is_read = fits && png_image_finish_read(&png, NULL, rgba, 0, NULL);
    png_image_free(&png);
    return is_read;
}

/* Copies that are playing go on as the new pack's effects. A bad file leaves the old pack. */
static void load_pack(void) {
    size_t size;
    void *bytes = SDL_LoadFile("effects.mfx", &size);
    mfx_pack *loaded = NULL;
    const char *problem =
        bytes ? mfx_status_text(mfx_pack_load(&HOST, bytes, size, &loaded)) : SDL_GetError();
    SDL_free(bytes);
    if (!loaded || !motefx_gl_add_pack(renderer, loaded, decode_png)) {
        fprintf(stderr, "effects.mfx: %s\n", loaded ? "an image cannot be read" : problem);
        mfx_pack_free(loaded);
        return;
    }
    if (pack) {
        mfx_world_replace(world, pack, loaded);
        motefx_gl_remove_pack(renderer, pack);
        mfx_pack_free(pack);
    }
    pack = loaded;
}

static void set_brick(int column, int row, bool is_there) {
    bricks[row][column] = is_there;
    mfx_solids_set_tile(level, column, row, is_there);
}

static void build_wall(void) {
    for (int row = 3; row < 8; row += 2)
        for (int column = 2; column < COLUMNS - 2; column++) set_brick(column, row, true);
}

static mfx_id play(int32_t effect, int32_t layer, double x, double y) {
    mfx_id copy = mfx_copy_new(world, pack, effect, MFX_ANY_SEED, layer);
    mfx_copy_move_to(world, copy, x, y, true);
    mfx_copy_set_scale(world, copy, 0.55);
    mfx_copy_emit(world, copy);
    mfx_copy_release(world, copy);
    return copy;
}

/* Plays the pack's one-shots in turn. */
static void burst(double x, double y) {
    static int32_t effect;
    if (!mfx_pack_effect(pack, ++effect)) effect = 0;
    while (mfx_pack_effect(pack, effect) && mfx_pack_effect(pack, effect)->loops) effect++;
    play(effect, IN_FRONT, x, y);
}

/* Breaks the brick at a place, and says whether there was one. */
static bool strike(double x, double y) {
    int column = (int)x / BRICK, row = (int)y / BRICK;
    if (x < 0 || y < 0 || column >= COLUMNS || row >= ROWS || !bricks[row][column]) return false;
    set_brick(column, row, false);
    burst((column + 0.5) * BRICK, (row + 0.5) * BRICK);
    char title[40];
    snprintf(title, sizeof title, "Bricks: %d", ++score);
    SDL_SetWindowTitle(window, title);
    return true;
}

static void move_ball(double dt) {
    double x = ball_x + speed_x * dt, y = ball_y + speed_y * dt;
    if (x < 0 || x > WIDTH || strike(x, ball_y)) speed_x = -speed_x;
    if (y < 0 || strike(ball_x, y)) speed_y = -speed_y;
    if (y > PADDLE_Y && speed_y > 0) {
        speed_y = -speed_y;
        if (SDL_fabs(x - paddle) < PADDLE_REACH) {
            speed_x = (x - paddle) * 6;
        } else {
            score = 0;
            build_wall();
        }
    }
    ball_x += speed_x * dt;
    ball_y += speed_y * dt;
    mfx_copy_move_to(world, trail, ball_x, ball_y, false);
    mfx_copy_set_rotation(world, trail, SDL_atan2(speed_y, speed_x) * DEGREES_PER_RADIAN);
}

static void fill_box(int x, int y, int width, int height, float gray) {
    glScissor(x, HEIGHT - y - height, width, height);
    glClearColor(gray * 0.8f, gray * 0.9f, gray * 1.3f, 1);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static void draw_layer(int32_t layer) {
    float matrix[16];
    motefx_gl_matrix(VIEW, matrix);
    mfx_draw_list list;
    mfx_world_draw(world, layer, &VIEW, &list);
    motefx_gl_draw(renderer, &list, matrix);
}

static void draw(void) {
    fill_box(0, 0, WIDTH, HEIGHT, 0.08f);
    draw_layer(BEHIND);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            if (bricks[row][column]) fill_box(column * BRICK, row * BRICK, BRICK - 1, BRICK, 0.3f);
    fill_box((int)paddle - PADDLE_REACH, PADDLE_Y, 2 * PADDLE_REACH, 12, 0.7f);
    draw_layer(IN_FRONT);
    SDL_GL_SwapWindow(window);
}

static void open_window(void) {
    if (SDL_Init(SDL_INIT_VIDEO)) give_up(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window = SDL_CreateWindow("Bricks", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                              HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) give_up(SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    char *shader = SDL_LoadFile("../motefx.glsl", NULL);
    if (!shader) give_up(SDL_GetError());
    renderer = motefx_gl_new(shader);
    SDL_free(shader);
}

static void start_game(void) {
    world = mfx_world_new(&HOST);
    if (!world || mfx_solids_of_tiles(&HOST, NULL, COLUMNS, ROWS, BRICK, 0, 0, &level))
        give_up(mfx_status_text(MFX_OUT_OF_MEMORY));
    mfx_world_set_level(world, level);
    build_wall();
    if (renderer) load_pack();
    if (!pack) exit(1);
    trail = play(mfx_find_effect(pack, "magic_projectile"), BEHIND, ball_x, ball_y);
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    open_window();
    start_game();
    Uint64 before = SDL_GetTicks64();
    for (bool is_open = true; is_open;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) is_open = false;
            if (event.type == SDL_MOUSEMOTION) paddle = event.motion.x;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_r) load_pack();
        }
        Uint64 now = SDL_GetTicks64();
        double dt = SDL_min(now - before, 40) / 1000.0;
        before = now;
        move_ball(dt);
        mfx_world_update(world, dt);
        draw();
    }
    motefx_gl_free(renderer);
    mfx_world_free(world);
    mfx_solids_free(level);
    mfx_pack_free(pack);
    SDL_Quit();
    return 0;
}
