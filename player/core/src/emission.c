/* Asks a layer's counters how many particles are due, and when within the step. */
#include "pool.h"

#define MOST_BIRTHS 0x1p31
/* A carried fraction this close to 1 is a birth. */
#define WHOLE 1e-7

/* The part of a step during which a layer emits. */
typedef struct tick {
    mfx_pool *pool;
    double phase, steps; /* when it starts in the cycle, and its length */
    bool opening;        /* the layer starts its cycle in it */
} tick;

/* The fraction of the step still to come at this phase. */
static double remaining_at(const mfx_pool *pool, double phase) {
    return (phase_of(pool) - phase) / mfx_max(pool->copy->steps, MFX_TINY);
}

static int64_t cycle_of(const mfx_pool *pool) {
    return pool->layer->is_triggered ? low_bits(pool->counts[MFX_CYCLE]) : pool->copy->state.cycle;
}

static double weight(const tick *now) {
    const mfx_layer *layer = now->pool->layer;
    double middle = now->phase + now->steps / 2 - layer->first;
    double progress = middle / mfx_max(layer->last - layer->first, MFX_TINY);
    return layer->rate_scale * mfx_mean_value(&layer->rate_curve, progress) *
           now->pool->factors[MFX_RATE_FACTOR];
}

/* How far the layer moves, in pixels of its own scale. */
static double travel(const tick *now) {
    const mfx_copy *copy = now->pool->copy;
    if (!copy->moving && !now->pool->layer->place.tween_count) return 0;
    mfx_pose from = mfx_pose_at(now->pool, remaining_at(now->pool, now->phase));
    mfx_pose to = mfx_pose_at(now->pool, remaining_at(now->pool, now->phase + now->steps));
    return length(vec(to.x - from.x, to.y - from.y)) / to.scale;
}

static double *counts_of(const mfx_pool *pool, const mfx_counter *counter) {
    return pool->counts + MFX_COUNTER_BIRTHS + 2 * (counter - pool->layer->counters);
}

/* `first` is a phase, and `gap` is in steps. */
static void request(mfx_pool *pool, const mfx_counter *counter, double count, double first,
                    double gap, double wave) {
    if (!(count >= 1)) return;
    const mfx_copy *copy = pool->copy;
    double *births = counts_of(pool, counter);
    uint32_t number = low_bits(*births);
    bool is_burst = counter->kind == MFX_BURST;
    mfx_request order = {
        .count = (int64_t)mfx_min(count, MOST_BIRTHS),
        .key = (uint32_t)copy->state.seed + number + counter->salt,
        .remaining = remaining_at(pool, first),
        .gap = gap / mfx_max(copy->steps, MFX_TINY),
        .wave = (int32_t)clamp(wave, 1, INT32_MAX),
        .even = is_burst && counter->burst.even,
        .serial = (int64_t)(number % (1u << 24)) + counter->first_serial,
        .zone = counter->zone,
        .grid = counter->kind == MFX_PIXELS ? &counter->grid : NULL,
        .recipe = recipe_of(pool),
        .look = pool->look,
    };
    *births = (uint32_t)(number + order.count);
    mfx_accept(pool, &order);
}

/* Spreads `amount` births evenly through the tick. Fractions carry over. */
static void flow(const tick *now, const mfx_counter *counter, double amount) {
    if (!(now->steps > 0)) return;
    amount = clamp(amount, 0, MOST_BIRTHS);
    double *carry = counts_of(now->pool, counter) + 1, wait = 1 - *carry;
    *carry += amount;
    double count = mfx_floor(*carry + WHOLE), gap = now->steps / mfx_max(amount, MFX_TINY);
    *carry -= count;
    request(now->pool, counter, count, now->phase + wait * gap, gap, 1);
}

static double fired_by(const mfx_counter *counter, double time) {
    double fired = mfx_floor((time - (counter->burst.time - 1e-8)) / counter->burst.interval) + 1;
    return clamp(fired, 0, counter->burst.repeat);
}

static void burst(const tick *now, const mfx_counter *counter) {
    if (!(now->steps > 0 || now->opening)) return;
    if (counter->burst.once && cycle_of(now->pool)) return;
    double first = now->pool->layer->first, start = (now->phase - first) * MFX_STEP;
    double before = now->opening ? 0 : fired_by(counter, start);
    double waves = fired_by(counter, start + now->steps * MFX_STEP) - before;
    double time = counter->burst.time + before * counter->burst.interval;
    double size = counter->burst.count * (double)now->pool->factors[MFX_COUNT_FACTOR];
    double wave = mfx_floor(size + 0.5), count = waves * wave;
    double gap = counter->burst.interval * MFX_STEPS_PER_SECOND / clamp(size, MFX_TINY, 1);
    if (size < 1) { /* waves of less than one particle add up, as a stream's fractions do */
        double *carry = counts_of(now->pool, counter) + 1;
        *carry += waves * size;
        count = mfx_floor(*carry + WHOLE);
        *carry -= count;
    }
    request(now->pool, counter, count, first + time * MFX_STEPS_PER_SECOND, gap, wave);
}

static void maintain(const tick *now, const mfx_counter *counter) {
    mfx_pool *pool = now->pool;
    double wanted = mfx_floor(counter->maintain.count * pool->factors[MFX_COUNT_FACTOR] + 0.5);
    double per_second = counter->maintain.per_second;
    if (now->opening && per_second == MFX_INFINITY)
        request(pool, counter, wanted - mfx_survivors(pool), pool->layer->first, 0, 1);
    if (now->steps > 0)
        flow(now, counter,
             mfx_min(wanted - mfx_survivors(pool), per_second * (now->steps * MFX_STEP)));
}

static void repeat_chance(mfx_pool *pool) {
    int32_t cycles = pool->copy->group->effect->cycles_to_repeat;
    if (cycles && cycle_of(pool) % cycles == 0)
        memset(pool->counts + MFX_COUNTER_BIRTHS, 0,
               2 * sizeof(double) * pool->layer->counter_count);
}

void mfx_emit(mfx_pool *pool, double start) {
    const mfx_layer *layer = pool->layer;
    double end = phase_of(pool);
    if (!is_open(pool)) return;
    if (start < 0) repeat_chance(pool);
    if (start > layer->last + MFX_SLACK || end < layer->first - MFX_SLACK) return;
    tick now = {pool, mfx_max(start, layer->first), 0, start < layer->first - MFX_SLACK};
    now.steps = mfx_max(mfx_min(end, layer->last) - now.phase, 0);
    for (int32_t k = 0; k < layer->counter_count; k++) {
        const mfx_counter *counter = &layer->counters[k];
        if (start > counter->quiet_from) continue;
        switch (counter->kind) {
        case MFX_RATE: {
            const mfx_recipe *recipe = recipe_of(pool);
            double rate = k < recipe->rate_count ? recipe->rates[k] : 0;
            flow(&now, counter, now.steps * MFX_STEP * (rate * weight(&now)));
            break;
        }
        case MFX_DISTANCE:
            flow(&now, counter, travel(&now) * (weight(&now) / counter->spacing));
            break;
        case MFX_BURST: burst(&now, counter); break;
        case MFX_MAINTAIN: maintain(&now, counter); break;
        case MFX_PIXELS:
            if (now.opening)
                request(pool, counter, counter->grid.count, layer->first, 0, counter->grid.count);
            break;
        }
    }
}
