/* motefx: plays particle effects from the motefx editor, and says what to draw.
 *
 *     mfx_host host = {malloc, free};
 *     mfx_pack *pack;
 *     mfx_pack_load(&host, bytes, size, &pack);                // a file from `motefx pack`
 *     mfx_world *world = mfx_world_new(&host);
 *     mfx_id fire = mfx_world_play(world, pack, 0, 320, 400);  // its first effect, at (320, 400)
 *
 *     mfx_draw_list list;                                      // each frame
 *     mfx_world_update(world, dt);
 *     mfx_world_draw(world, MFX_ALL_LAYERS, NULL, &list);
 *
 * Distances are in pixels with y down, angles in degrees clockwise, and times in seconds. Text is
 * UTF-8. A world belongs to one thread at a time, and worlds on several threads may share packs.
 */
#ifndef MOTEFX_H
#define MOTEFX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The library's own build defines MFX_BUILDING. */
#if !defined(MFX_BUILDING)
#define MFX_API
#elif defined(_WIN32)
#define MFX_API __declspec(dllexport)
#else
#define MFX_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The player has no C library, so it takes its memory from the program. Calls copy this struct. */
typedef struct mfx_host {
    void *(*allocate)(size_t bytes); /* aligned for a double; NULL if there is no memory */
    void (*release)(void *memory);
} mfx_host;

/* After a failure, every object can still be used, though without memory particles may be lost. */
typedef enum mfx_status {
    MFX_OK,
    MFX_OUT_OF_MEMORY,
    MFX_BAD_DATA,
    MFX_NOT_A_PACK,
    MFX_NEWER_PACK,
    MFX_BAD_ARGUMENT /* a number that is not finite or is out of range, or an unknown id */
} mfx_status;

/* Words for the user, to follow a file's name and a colon. */
MFX_API const char *mfx_status_text(mfx_status);

typedef struct mfx_rectangle {
    float left, top, right, bottom;
} mfx_rectangle;

/* Packs */

/* One or more effects, and their pictures. It never changes. */
typedef struct mfx_pack mfx_pack;

/* An atlas, for the program to decode to 8-bit RGBA and upload untouched: its colors are
 * premultiplied already, and take no sRGB conversion. Its first row is at v = 0. */
typedef struct mfx_image {
    const unsigned char *png;
    int32_t png_size, width, height;
    bool smooth; /* sample it linearly with mipmaps, or else take the nearest texel */
} mfx_image;

typedef struct mfx_parameter {
    const char *name;
    double min, max;
    double initial[4]; /* a number, or a color's red, green, blue and alpha from 0 to 1 */
    bool is_color;
} mfx_parameter;

/* Other functions take a parameter, a trigger or an emitter as its index in these lists. */
typedef struct mfx_effect_info {
    const char *name;
    const mfx_parameter *parameters;
    const char *const *triggers;
    const char *const *emitters;
    int32_t parameter_count, trigger_count, emitter_count;
    bool loops;
    double duration; /* of one cycle */
} mfx_effect_info;

/* Checks the data and copies it. On failure, the pack is NULL. */
MFX_API mfx_status mfx_pack_load(const mfx_host *, const void *data, size_t size, mfx_pack **);
/* Copies that use it play on, and their commands still name it, so keep its textures until they
 * have ended. NULL is allowed. */
MFX_API void mfx_pack_free(mfx_pack *);
/* These give NULL past the last one, and what they give lasts as long as the pack. Image 0 is the
 * shader's `lookups`. */
MFX_API const mfx_effect_info *mfx_pack_effect(const mfx_pack *, int32_t index);
MFX_API const mfx_image *mfx_pack_image(const mfx_pack *, int32_t index);
/* These give an index, or -1 if nothing has that name. */
MFX_API int32_t mfx_find_effect(const mfx_pack *, const char *name);
MFX_API int32_t mfx_find_parameter(const mfx_effect_info *, const char *name);
MFX_API int32_t mfx_find_trigger(const mfx_effect_info *, const char *name);
MFX_API int32_t mfx_find_emitter(const mfx_effect_info *, const char *name);

/* Levels: the solids that an effect's `level` zones stand for. Worlds may share one. */

typedef struct mfx_solids mfx_solids;

/* Square tiles, from (x, y) rightward and down. `cells` has a byte for each, row by row, which is 0
 * if it is empty. It is copied. NULL means that all are empty. */
MFX_API mfx_status mfx_solids_of_tiles(const mfx_host *, const unsigned char *cells,
                                       int32_t columns, int32_t rows, double size, double x,
                                       double y, mfx_solids **);
/* `points` has an x and a y for each corner of each polygon in turn. `corners` says how many each
 * polygon has, which is at least 3. */
MFX_API mfx_status mfx_solids_of_polygons(const mfx_host *, const double *points,
                                          const int32_t *corners, int32_t count, mfx_solids **);
/* For solids made of tiles, at any time between updates. The top left one is (0, 0). */
MFX_API mfx_status mfx_solids_set_tile(mfx_solids *, int32_t column, int32_t row, bool is_solid);
/* Its memory is kept for as long as a world still uses it. NULL is allowed. */
MFX_API void mfx_solids_free(mfx_solids *);

/* Worlds */

/* A clock, and the copies of effects that play by it. */
typedef struct mfx_world mfx_world;
/* Stands for one copy, which is one playing of an effect. It is more than 0, and its world never
 * gives it to another. */
typedef int32_t mfx_id;

typedef enum mfx_event_kind { MFX_MARKER, MFX_REPORT, MFX_FINISHED } mfx_event_kind;

typedef struct mfx_event {
    double time;         /* on the clock of `mfx_world_time` */
    const char *name;    /* the marker's or the report's, or "" when a copy has finished */
    const char *emitter; /* the one that reports, or "" */
    mfx_id copy;
    int32_t kind; /* an mfx_event_kind */
    float x, y;
    float velocity_x, velocity_y; /* the particle's, just before a collision; or the copy's */
    float normal_x, normal_y;     /* straight out of the surface that was struck, or zero */
} mfx_event;

/* NULL if there is no memory. */
MFX_API mfx_world *mfx_world_new(const mfx_host *);
MFX_API void mfx_world_free(mfx_world *);
/* Plays `dt` seconds. What is over 0.25 is dropped, so that a stall builds no backlog. */
MFX_API mfx_status mfx_world_update(mfx_world *, double dt);
/* The same, dropping nothing. More than 600 seconds is MFX_BAD_ARGUMENT. */
MFX_API mfx_status mfx_world_skip(mfx_world *, double seconds);
MFX_API double mfx_world_time(const mfx_world *);
/* Live particles, over all copies. */
MFX_API int32_t mfx_world_count(const mfx_world *);
/* Points to the events of the last update or skip, and says how many there are: at most 1,000
 * markers and reports in order of time, then the finished copies. They last until the next. */
MFX_API int32_t mfx_world_events(const mfx_world *, const mfx_event **);
/* The solids that its particles meet, or NULL for none. */
MFX_API void mfx_world_set_level(mfx_world *, mfx_solids *);
/* The share of their particles that crowded emitters make, from 0 to 1. */
MFX_API mfx_status mfx_world_set_quality(mfx_world *, double quality);
/* Ends every copy at once, without events. */
MFX_API void mfx_world_clear(mfx_world *);
/* For a pack that has been loaded again: each copy of one of the old pack's effects goes on as the
 * new pack's effect of that name, with its particles and parameters. If each pack has just one
 * effect, the names need not match. A copy whose effect is gone keeps the old one. */
MFX_API mfx_status mfx_world_replace(mfx_world *, const mfx_pack *old_pack, mfx_pack *new_pack);

/* Copies. With an unknown id, calls do nothing and give MFX_BAD_ARGUMENT, NULL, 0 or false, except
 * that it counts as finished. */

#define MFX_ANY_SEED (-1)

/* Adds a copy at (0, 0) that has not started: place it, set it up, and call `mfx_copy_emit` or
 * `mfx_copy_burst`. With MFX_ANY_SEED, an effect's first copy has the effect's own seed, and later
 * ones differ. Copies on lower layers are drawn first. Gives 0 for a bad argument or no memory.
 * The world keeps the copy, even once it has finished, until `mfx_copy_release`. */
MFX_API mfx_id mfx_copy_new(mfx_world *, mfx_pack *, int32_t effect, int64_t seed, int32_t layer);
/* Starts a copy at (x, y) on layer 0, already released: the id serves until it has finished. */
MFX_API mfx_id mfx_world_play(mfx_world *, mfx_pack *, int32_t effect, double x, double y);
/* Lets the world forget the copy as soon as it has finished, which is at once if it has not
 * started. It plays on until then. An emit, a burst or a trigger can revive one that is kept. */
MFX_API void mfx_copy_release(mfx_world *, mfx_id);
MFX_API const mfx_effect_info *mfx_copy_effect(const mfx_world *, mfx_id);

/* Starts emission with a new cycle, unless it is running already. */
MFX_API mfx_status mfx_copy_emit(mfx_world *, mfx_id);
/* Ends emission, fires the trigger "stop", and lets the living particles finish. */
MFX_API mfx_status mfx_copy_stop(mfx_world *, mfx_id);
/* Plays again from the start, with the same seed. */
MFX_API mfx_status mfx_copy_restart(mfx_world *, mfx_id);
/* Removes the particles, without events. Emission goes on. */
MFX_API void mfx_copy_clear(mfx_world *, mfx_id);
/* Ends it at once, without events. */
MFX_API void mfx_copy_end(mfx_world *, mfx_id);
MFX_API void mfx_copy_set_paused(mfx_world *, mfx_id, bool paused);
/* Makes particles now, at (x, y). An `emitter` of -1 has each one make `count`, apart from those
 * that other emitters or triggers start. */
MFX_API mfx_status mfx_copy_burst(mfx_world *, mfx_id, int32_t count, int32_t emitter, double x,
                                  double y);

/* Over the next update, particles are born all along the way, unless it is a teleport. */
MFX_API mfx_status mfx_copy_move_to(mfx_world *, mfx_id, double x, double y, bool teleport);
/* Until the next move, particles inherit this in place of what the moves show. */
MFX_API mfx_status mfx_copy_set_velocity(mfx_world *, mfx_id, double x, double y);
MFX_API mfx_status mfx_copy_set_rotation(mfx_world *, mfx_id, double degrees);
/* Enlarges the whole effect: zones, speeds, forces and sprites. */
MFX_API mfx_status mfx_copy_set_scale(mfx_world *, mfx_id, double scale);
MFX_API mfx_status mfx_copy_set_flip(mfx_world *, mfx_id, bool x, bool y);
/* How fast the copy's time runs, from 0 to 100. */
MFX_API mfx_status mfx_copy_set_speed(mfx_world *, mfx_id, double speed);
/* Multiplies every particle's color. Each channel is from 0 to 1. */
MFX_API mfx_status mfx_copy_set_tint(mfx_world *, mfx_id, double red, double green, double blue,
                                     double alpha);

/* A number is kept between the parameter's min and max. */
MFX_API mfx_status mfx_copy_set_number(mfx_world *, mfx_id, int32_t parameter, double value);
MFX_API mfx_status mfx_copy_set_color(mfx_world *, mfx_id, int32_t parameter, double red,
                                      double green, double blue, double alpha);
/* Clears, stops and starts the emitters that name this trigger, in that order. */
MFX_API mfx_status mfx_copy_trigger(mfx_world *, mfx_id, int32_t trigger);
/* The place that particles seek and aim at, and that beams reach to. */
MFX_API mfx_status mfx_copy_set_target(mfx_world *, mfx_id, double x, double y);
/* Goes back to the effect's own target, if it has one. */
MFX_API void mfx_copy_clear_target(mfx_world *, mfx_id);

MFX_API bool mfx_copy_is_emitting(const mfx_world *, mfx_id);
/* Whether it is empty, is not emitting, and waits for no trigger. */
MFX_API bool mfx_copy_is_finished(const mfx_world *, mfx_id);
MFX_API int32_t mfx_copy_count(const mfx_world *, mfx_id);
/* Writes the box that it covers as it is drawn. Gives false if it has no particles. */
MFX_API bool mfx_copy_bounds(mfx_world *, mfx_id, mfx_rectangle *);
/* Gives an x and a y for each of an emitter's particles, oldest first, which last until the world
 * is next used. Says how many particles there are, or -1 for a bad argument or no memory. */
MFX_API int32_t mfx_copy_positions(mfx_world *, mfx_id, int32_t emitter, const float **);

/* Drawing */

/* Without a material, a pixel is the image at (u, v) times `color`, which is red, green, blue and
 * alpha, premultiplied already: light that is added has less alpha, or none. With a material, u, v
 * and `color` have other meanings, and only the shader in motefx.glsl can draw it. */
typedef struct mfx_vertex {
    float x, y, u, v;
    uint8_t color[4];
} mfx_vertex;

/* What a material reads of each vertex, besides that. */
typedef struct mfx_vertex_shading {
    float erosion, pattern, frame_or_thickness, glow;
} mfx_vertex_shading;

/* With OpenGL's factors for the source's and the destination's color. For alpha they are ONE,
 * ONE_MINUS_SRC_ALPHA, except that MFX_SCREEN leaves it alone. */
typedef enum mfx_blend {
    MFX_PREMULTIPLIED, /* ONE, ONE_MINUS_SRC_ALPHA: both the normal blend and add */
    MFX_MULTIPLY,      /* DST_COLOR, ONE_MINUS_SRC_ALPHA */
    MFX_SCREEN         /* ONE, ONE_MINUS_SRC_COLOR */
} mfx_blend;

/* How many vec4s a material has. */
#define MFX_MATERIAL_SIZE 8

/* A merged emitter, or ribbons for pixel art, are first drawn into a picture of their own. */
typedef enum mfx_command_kind {
    MFX_DRAW,          /* draw the quads, into the picture if one is open */
    MFX_OPEN_PICTURE,  /* start a clear picture that covers `bounds`. It has no quads */
    MFX_CLOSE_PICTURE, /* go back to the screen, and draw one quad with the picture as its image */
} mfx_command_kind;

typedef struct mfx_command {
    const mfx_pack *pack;
    const float *material; /* the shader's uniforms, or NULL for a plain texture times a color */
    int32_t kind;          /* an mfx_command_kind */
    int32_t image;         /* among the pack's */
    int32_t blend;         /* an mfx_blend */
    int32_t first_quad, quad_count;
    /* For a picture, whose first row is at `bounds.top`. If `grid` is not 0, each of its pixels is
     * a square that large, and it is sampled without smoothing. Otherwise its pixels should be as
     * large as the screen's. */
    mfx_rectangle bounds;
    float grid;
} mfx_command;

/* Quad q has the vertices from 4q on, and the 6 indices from 6q on, which are always 4q plus 0, 1,
 * 2, 1, 3, 2. Its triangles may face either way. Use it before the next update or draw. */
typedef struct mfx_draw_list {
    const mfx_vertex *vertices;
    /* For each vertex, but set only where there is a material. It may be NULL if none has one. */
    const mfx_vertex_shading *shading;
    const uint32_t *indices;
    const mfx_command *commands;
    int32_t quad_count, command_count;
} mfx_draw_list;

#define MFX_ALL_LAYERS INT32_MIN

/* Lists what to draw of one layer, or of MFX_ALL_LAYERS, back to front. `view` is what the camera
 * sees of the world, or NULL. Copies outside it are left out, and pictures are cut down to it. */
MFX_API mfx_status mfx_world_draw(mfx_world *, int32_t layer, const mfx_rectangle *view,
                                  mfx_draw_list *);

#ifdef __cplusplus
}
#endif

#endif
