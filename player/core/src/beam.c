/* A beam's shape, and births along it. */
#include "beam.h"
#include "behaviors.h"

#define BEND 0x9E3779B1u
#define KINK 0x85EBCA6Bu
#define KNOTS_TO_A_BEND 4

void mfx_read_beam(mfx_reader *in, mfx_beam *beam) {
    beam->segments = mfx_read_count(in, MFX_MOST_BEAM_SEGMENTS);
    mfx_require(in, beam->segments > 0);
    beam->jag = mfx_read_number(in);
    beam->sag = mfx_read_number(in);
    beam->strikes = mfx_read_number(in);
    beam->length = mfx_read_number(in);
    beam->salt = mfx_read_salt(in);
    beam->strikes_in_a_loop = mfx_read_count(in, INT32_MAX);
}

mfx_strike mfx_strike_of(const mfx_beam *beam, const mfx_copy_state *state, mfx_pose layer) {
    mfx_vec start = vec(layer.x, layer.y);
    mfx_vec way = state->has_target
                      ? sub(vec(state->target[0], state->target[1]), start)
                      : times(direction(layer.rotation), beam->length * layer.scale * layer.mirror);
    uint32_t strike = low_bits(state->clock * MFX_STEP * beam->strikes + 1e-6);
    if (beam->strikes_in_a_loop) strike %= (uint32_t)beam->strikes_in_a_loop;
    uint32_t key = id_at((uint32_t)state->seed + beam->salt, strike);
    double jag = mfx_min(beam->jag * layer.scale, length(way) / 4);
    return (mfx_strike){beam->segments, start, way, jag, beam->sag * layer.scale, key};
}

/* From -1 to 1: wide bends, with a kink at each knot. */
static double stray(uint32_t key, uint32_t number) {
    double first = draw(id_at(key, number / KNOTS_TO_A_BEND), BEND);
    double second = draw(id_at(key, number / KNOTS_TO_A_BEND + 1), BEND);
    double share = (double)(number % KNOTS_TO_A_BEND) / KNOTS_TO_A_BEND;
    return 1.2 * (first + (second - first) * share) + 0.8 * draw(id_at(key, number), KINK) - 1;
}

mfx_vec mfx_knot(const mfx_strike *strike, int32_t number) {
    double t = (double)number / strike->segments;
    double aside = strike->jag * mfx_min(4 * mfx_min(t, 1 - t), 1) * stray(strike->key, number);
    mfx_vec point =
        along(along(strike->start, strike->way, t), clockwise(unit(strike->way)), aside);
    return vec(point.x, point.y + 4 * strike->sag * t * (1 - t));
}

typedef struct along_beam {
    mfx_behavior base;
    int32_t layer;
    mfx_beam beam;
    mfx_table place;
} along_beam;

static void read_along_beam(mfx_reader *in, mfx_behavior *behavior) {
    along_beam *self = (along_beam *)behavior;
    self->layer = mfx_read_layer_index(in);
    mfx_require(in, self->layer >= 0);
    mfx_read_beam(in, &self->beam);
    mfx_read_table(in, &self->place, 1);
}

static void set_up_along_beam(const mfx_behavior *behavior, const mfx_birth *birth) {
    if (!birth->is_newborn) return;
    const along_beam *self = (const along_beam *)behavior;
    const mfx_copy *copy = birth->pool->copy;
    const mfx_particles *p = &birth->pool->storage.particles;
    mfx_pose pose = mfx_pose_at(&copy->pools[self->layer], birth->remaining);
    mfx_strike strike = mfx_strike_of(&self->beam, &copy->state, pose);
    double place = clamp(mfx_value(&self->place, p, birth->i), 0, 1) * strike.segments;
    int32_t before = (int32_t)mfx_min(place, strike.segments - 1);
    mfx_vec first = mfx_knot(&strike, before);
    mfx_vec point = along(first, sub(mfx_knot(&strike, before + 1), first), place - before);
    mfx_vec shift = sub(point, wide(birth->frame.origin));
    set_pair(p, MFX_X, birth->i, narrow(add(wide(pair(p, MFX_X, birth->i)), shift)));
}

const mfx_behavior_type mfx_along_beam = {sizeof(along_beam), .read = read_along_beam,
                                          .setup = set_up_along_beam};
