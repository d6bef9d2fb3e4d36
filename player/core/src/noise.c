/* Curl noise, from a field that the host supplies. */
#include "behaviors.h"

#define CELLS 256
/* Added to a float, this leaves the nearest whole number in its lowest bits. */
#define ROUNDER 0x1.8p23f

typedef struct noise {
    mfx_behavior base;
    const mfx_zone *zone;
    mfx_table strength;
    float cells_per_pixel;
    double turns_per_second;
    uint32_t salt;
    const float *field;
} noise;

static void read_noise(mfx_reader *in, mfx_behavior *behavior) {
    noise *self = (noise *)behavior;
    self->zone = mfx_read_zone(in);
    mfx_read_table(in, &self->strength, 1);
    self->cells_per_pixel = mfx_read_float(in);
    self->turns_per_second = mfx_read_number(in);
    self->salt = mfx_read_salt(in);
    self->field = in->host->noise;
    mfx_require(in, self->field != NULL);
}

static void update_noise(const mfx_behavior *behavior, const mfx_block *block) {
    const noise *self = (const noise *)behavior;
    const mfx_pool *pool = block->pool;
    const mfx_copy_state *state = &pool->copy->state;
    const float *x = column_in(block, MFX_X), *y = column_in(block, MFX_Y);
    mfx_vecf home =
        pool->layer->is_local ? pool->frame.origin : vecf(state->home[0], state->home[1]);
    mfx_vecf flip = vecf(state->flip[0], state->flip[1]);
    float seed = (float)((scramble((uint32_t)state->seed + self->salt) >> 16) % CELLS);
    uint32_t cell[MFX_BLOCK];
    for (int32_t k = 0; k < block->count; k++) {
        float to_cells = self->cells_per_pixel / block->zoom[k];
        float across = (x[k] - home.x) * flip.x * to_cells + (ROUNDER + seed);
        float down = (y[k] - home.y) * flip.y * to_cells + (ROUNDER + seed * 37);
        cell[k] = mfx_bitsf(down) % CELLS * CELLS + mfx_bitsf(across) % CELLS;
    }

    double turns = modulo(self->turns_per_second * (state->clock * MFX_STEP), 1);
    mfx_vecf blend = narrow(direction(turns * 360));
    float strength[MFX_BLOCK];
    values_now(&self->strength, block, strength);
    mfx_vectors change;
    for (int32_t k = 0; k < block->count; k++) {
        const float *flows = self->field + (size_t)4 * cell[k];
        float push = strength[k] * block->zoom[k] * block->dt[k];
        change.x[k] = (flows[0] * blend.x + flows[2] * blend.y) * push * flip.x;
        change.y[k] = (flows[1] * blend.x + flows[3] * blend.y) * push * flip.y;
    }
    mfx_push(block, self->zone, &change, block->strength);
}

const mfx_behavior_type mfx_noise = {sizeof(noise), .read = read_noise, .update = update_noise};
