/* Curl noise: a swirling field with no sinks. */
#include "behaviors.h"

#define CELLS 256
/* Added to a float, this leaves the nearest whole number in its lowest bits. */
#define ROUNDER 0x1.8p23f

/* Waves fit up to this many times across the field, either way. */
#define MOST_WAVES 16
#define WAVES (2 * MOST_WAVES + 1)
#define SWIRLS 12
/* What Python's `Chance.seeded(count).uniform("phase")` starts from, and its salt. */
#define FIRST_PHASE 0xb2d38553u
#define PHASE_SALT 0x38c7f0e5u

/* Each cell's two flows, a quarter turn apart in time, with an x and a y each. It is worked out
 * here, and not by numpy, so that packs need not hold it and every platform gets the same bits. */
static float field[CELLS * CELLS][4];
enum { UNMADE, MAKING, MADE };
static int field_state;

/* Each wave's height and phase, as a complex number. The flow's mean square length is then 1. */
static void make_spectrum(mfx_vec spectrum[WAVES][WAVES]) {
    double power = 0;
    for (int k = 0; k < WAVES * WAVES; k++) {
        int row = k / WAVES, column = k % WAVES;
        double frequency = length(vec(column - MOST_WAVES, row - MOST_WAVES));
        double off_peak = frequency / (SWIRLS / 2.0) - 0.8,
               height = mfx_exp(-2 * off_peak * off_peak);
        double phase = draw(scramble(FIRST_PHASE + k), PHASE_SALT);
        spectrum[row][column] = times(direction(360 * phase), height);
        power += height * frequency * height * frequency;
    }
    for (int k = 0; k < WAVES * WAVES; k++) {
        mfx_vec *wave = &spectrum[k / WAVES][k % WAVES];
        *wave = times(*wave, mfx_sqrt(2 / power));
    }
}

/* Sums the curl of the waves: down the columns for each row of cells, and then along that row. */
static void make_field(void) {
    mfx_vec spectrum[WAVES][WAVES], turns[CELLS];
    mfx_vecf short_turns[CELLS];
    make_spectrum(spectrum);
    for (int k = 0; k < CELLS; k++)
        short_turns[k] = narrow(turns[k] = direction(360.0 * k / CELLS));
    for (int y = 0; y < CELLS; y++) {
        for (int kx = -MOST_WAVES; kx <= MOST_WAVES; kx++) {
            mfx_vec across = {0, 0}, down = {0, 0};
            for (int ky = -MOST_WAVES; ky <= MOST_WAVES; ky++) {
                mfx_vec wave =
                    turned(spectrum[ky + MOST_WAVES][kx + MOST_WAVES], turns[ky * y & (CELLS - 1)]);
                across = along(across, wave, ky);
                down = along(down, wave, -kx);
            }
            mfx_vecf a = narrow(across), d = narrow(down);
            const float by_cosine[4] = {a.x, d.x, a.y, d.y}, by_sine[4] = {-a.y, -d.y, a.x, d.x};
            for (int x = 0; x < CELLS; x++) {
                mfx_vecf turn = short_turns[kx * x & (CELLS - 1)];
                for (int c = 0; c < 4; c++)
                    field[y * CELLS + x][c] += by_cosine[c] * turn.x + by_sine[c] * turn.y;
            }
        }
    }
}

/* It takes milliseconds, so another thread that needs it meanwhile just waits. */
static void make_field_once(void) {
    int unmade = UNMADE;
    if (__atomic_compare_exchange_n(&field_state, &unmade, MAKING, false, __ATOMIC_ACQUIRE,
                                    __ATOMIC_ACQUIRE)) {
        make_field();
        __atomic_store_n(&field_state, MADE, __ATOMIC_RELEASE);
    }
    while (__atomic_load_n(&field_state, __ATOMIC_ACQUIRE) != MADE) continue;
}

typedef struct noise {
    mfx_behavior base;
    const mfx_zone *zone;
    mfx_table strength;
    float cells_per_pixel;
    double turns_per_second;
    uint32_t salt;
} noise;

static void read_noise(mfx_reader *in, mfx_behavior *behavior) {
    noise *self = (noise *)behavior;
    self->zone = mfx_read_zone(in);
    mfx_read_table(in, &self->strength, 1);
    self->cells_per_pixel = mfx_read_float(in);
    self->turns_per_second = mfx_read_number(in);
    self->salt = mfx_read_salt(in);
    if (__atomic_load_n(&field_state, __ATOMIC_ACQUIRE) != MADE) make_field_once();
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
        const float *flows = field[cell[k]];
        float push = strength[k] * block->zoom[k] * block->dt[k];
        change.x[k] = (flows[0] * blend.x + flows[2] * blend.y) * push * flip.x;
        change.y[k] = (flows[1] * blend.x + flows[3] * blend.y) * push * flip.y;
    }
    mfx_push(block, self->zone, &change, block->strength);
}

const mfx_behavior_type mfx_noise = {sizeof(noise), .read = read_noise, .update = update_noise};
