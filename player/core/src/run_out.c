/* Hands the ribbons of dying particles to the hidden layer in which they run out. */
#include "looks.h"
#include "pool.h"

#define FAINTEST 0.002f
#define KEPT_LOOK (MFX_BIT(MFX_ZOOM) | MFX_PAIR(MFX_ALPHA) | MFX_PAIR(MFX_GREEN))

/* Where a particle that its layer carries is drawn: with the copy where the game last moved it. */
static mfx_vecf drawn_place(const mfx_pool *pool, mfx_vecf place) {
    mfx_pose end = mfx_within(&pool->layer->place, pool->copy->state.end, phase_of(pool));
    return to_world(mfx_frame_of(end), to_local(pool->frame, place));
}

static void hand_over(const mfx_pool *pool, int32_t i, mfx_pool *heir, bool between_steps) {
    const mfx_particles *from = &pool->storage.particles, *to = &heir->storage.particles;
    mfx_vecf scale;
    float color[4];
    mfx_appearance(look_of(pool, i), from, i, &scale, color);
    for (int c = 0; c < 4; c++)
        color[c] = mfx_minf(color[c] * pool->factors[MFX_COLOR_FACTORS + c], 1);
    if (!(color[3] > FAINTEST)) return;

    int32_t place = to->count;
    mfx_storage_append(&heir->storage, 1);
    for (int column = 0; column <= MFX_SERIAL; column++)
        words(to, column)[place] = words(from, column)[i];
    if (pool->layer->trails.stays_behind) {
        if (between_steps) set_pair(to, MFX_X, place, drawn_place(pool, pair(from, MFX_X, i)));
        set_pair(to, MFX_PREVIOUS_X, place, pair(to, MFX_X, place));
    }
    set_pair(to, MFX_VX, place, vecf(0, 0));
    to->column[MFX_SPIN][place] = 0;
    to->column[MFX_LIFETIME][place] =
        from->column[MFX_AGE][i] / MFX_STEPS_PER_SECOND + pool->layer->trails.seconds;
    to->column[MFX_ZOOM][place] = read_or(from, MFX_ZOOM, i, 1) * pool->factors[MFX_SCALE_FACTOR];
    for (int c = 0; c < 4; c++) to->column[c < 3 ? MFX_RED + c : MFX_ALPHA][place] = color[c];
    if (to->column[MFX_BIRTH_TIME]) date_birth(heir, place, 0);
    for (int32_t row = 0; row < 3 * pool->layer->trails.points; row++)
        own_row(&heir->storage, heir->layer->trails.row + row)[place] =
            own_row(&pool->storage, pool->layer->trails.row + row)[i];
}

void mfx_run_out(const mfx_pool *pool, const int32_t *dying, int32_t count) {
    if (pool->layer->trails.heir < 0 || !count) return;
    mfx_pool *heir = &pool->copy->pools[pool->layer->trails.heir];
    if (heir->storage.particles.count + count > heir->layer->max_particles ||
        !ensure(heir, KEPT_LOOK, count))
        return;
    for (int32_t k = 0; k < count; k++) hand_over(pool, dying ? dying[k] : k, heir, !dying);
}
