/* Particles that make particles. */
#include "behaviors.h"
#include "looks.h"

/* The rows of one that spaces its events by distance. */
enum { TRAVELED, EVENTS };

typedef struct sub_emitter {
    mfx_behavior base;
    mfx_occasion on;
    int32_t count;
    double interval, spacing; /* a spacing of 0 is none */
    float inherit_velocity;
    bool inherit_color, inherit_scale, inherit_position, even;
    uint32_t salt;
} sub_emitter;

static void read_sub_emitter(mfx_reader *in, mfx_behavior *behavior) {
    sub_emitter *self = (sub_emitter *)behavior;
    self->base.other_layer = mfx_read_layer_index(in);
    self->on = (mfx_occasion)mfx_read_count(in, MFX_ON_TRAVEL);
    self->count = mfx_read_count(in, INT32_MAX);
    self->interval = mfx_read_number(in);
    self->spacing = mfx_read_number(in);
    if (self->spacing) behavior->rows = 2;
    self->inherit_velocity = mfx_read_float(in);
    self->inherit_color = mfx_read_flag(in);
    self->inherit_scale = mfx_read_flag(in);
    self->inherit_position = mfx_read_flag(in);
    self->even = mfx_read_flag(in);
    self->salt = mfx_read_salt(in);
}

static bool fires(const sub_emitter *self, mfx_occasion on) {
    return self->on == on && self->base.other_layer >= 0 && self->count;
}

/* What children take from their parent, which is put back to that moment while it is read. */
static void describe_parent(const sub_emitter *self, const mfx_pool *pool, int32_t i,
                            mfx_moment then, mfx_call *event) {
    const mfx_particles *p = &pool->storage.particles;
    mfx_vecf velocity = pair(p, MFX_VX, i);
    float age = p->column[MFX_AGE][i];
    set_pair(p, MFX_VX, i, then.velocity);
    p->column[MFX_AGE][i] = then.age;
    if (self->inherit_velocity) event->velocity = timesf(motion(p, i), self->inherit_velocity);
    if (self->inherit_color || self->inherit_scale) {
        float color[4];
        mfx_appearance(look_of(pool, i), p, i, &event->scale, color);
        event->scale = timesf(event->scale, pool->factors[MFX_SCALE_FACTOR]);
        for (int c = 0; c < 3; c++)
            event->tint[c] = mfx_minf(color[c] * pool->factors[MFX_COLOR_FACTORS + c], 1);
    }
    set_pair(p, MFX_VX, i, velocity);
    p->column[MFX_AGE][i] = age;
}

/* `number` tells apart a parent's events, if it can have several. */
static void call_for_children(const sub_emitter *self, mfx_pool *pool, int32_t i, mfx_moment then,
                              const uint32_t *number) {
    mfx_group *group = pool->copy->group;
    mfx_shared_layer *child = &group->layers[self->base.other_layer];
    mfx_call *inbox = reserve(group, &child->inbox, sizeof *inbox * ((size_t)child->waiting + 1));
    if (!inbox) return;
    uint32_t id = words(&pool->storage.particles, MFX_ID)[i] + self->salt;
    mfx_call *event = &inbox[child->waiting++];
    *event = (mfx_call){
        /* Python makes one request for each call of a behavior's hook, so these must too. */
        .request = group->hook_calls * MFX_MOST_PARTS + (uint32_t)self->base.index,
        .key = scramble(number ? scramble(id) + *number : id),
        .count = self->count,
        .wave = self->count,
        .remaining = then.remaining,
        .even = self->even,
        .has_position = self->inherit_position,
        .has_tint = self->inherit_color,
        .has_scale = self->inherit_scale,
        .position = then.position,
        .normal = then.normal,
    };
    describe_parent(self, pool, i, then, event);
}

static void report(mfx_pool *pool, mfx_occasion on, int32_t i, mfx_moment then,
                   const uint32_t *number) {
    const mfx_layer *layer = pool->layer;
    for (int32_t k = 0; layer->has_sub_emitters && k < layer->behavior_count; k++) {
        const sub_emitter *self = (const sub_emitter *)layer->behaviors[k];
        if (layer->behaviors[k]->type == &mfx_sub_emitter && fires(self, on))
            call_for_children(self, pool, i, then, number);
    }
}

void mfx_report_impact(mfx_pool *pool, int32_t i, mfx_moment then) {
    uint32_t millisecond = low_bits(mfx_rintf(then.age / MFX_STEPS_PER_SECOND * 1000));
    report(pool, MFX_ON_COLLISION, i, then, &millisecond);
    if (pool->layer->has_reports) mfx_report_event(pool, MFX_ON_COLLISION, &then);
}

void mfx_report_death(mfx_pool *pool, int32_t i, double remaining) {
    mfx_moment then = moment_now(pool, i, remaining);
    report(pool, MFX_ON_DEATH, i, then, NULL);
    then.velocity = motion(&pool->storage.particles, i);
    if (pool->layer->has_reports) mfx_report_event(pool, MFX_ON_DEATH, &then);
}

static void spawn_at_birth(const mfx_behavior *behavior, const mfx_birth *birth) {
    const sub_emitter *self = (const sub_emitter *)behavior;
    if (fires(self, MFX_ON_BIRTH))
        call_for_children(self, birth->pool, birth->i,
                          moment_now(birth->pool, birth->i, birth->remaining), NULL);
}

/* Seconds. An event this near the end of a step falls within it. */
#define HAIR 1e-6

/* How far a particle has come at the start of its step and at the end, in intervals or spacings. */
typedef struct stretch {
    double before, now;
} stretch;

static stretch stretch_of(const sub_emitter *self, const mfx_block *everyone, int32_t i) {
    const mfx_particles *p = everyone->particles;
    if (self->spacing) {
        double before = data_of(&self->base, everyone->pool, TRAVELED)[i];
        float moved = lengthf(subf(pair(p, MFX_X, i), pair(p, MFX_PREVIOUS_X, i)));
        return (stretch){before, before + moved / ((float)self->spacing * zoom_of(p, i))};
    }
    double age = p->column[MFX_AGE][i] * MFX_STEP;
    return (stretch){(age - everyone->dt[i] + HAIR) / self->interval,
                     (age + HAIR) / self->interval};
}

/* Never NaN or negative, either of which would hide the other particles' events in a sum. */
static double events_in(stretch way) {
    return mfx_max(mfx_floor(way.now) - mfx_floor(way.before), 0);
}

static void spawn_on_the_way(const mfx_behavior *behavior, const mfx_block *everyone) {
    const sub_emitter *self = (const sub_emitter *)behavior;
    if (!fires(self, MFX_ON_TRAVEL)) return;
    /* Events past what the children's layer can hold would only cost memory. */
    double room = everyone->pool->copy->pools[self->base.other_layer].layer->max_particles,
           wanted = 0;
    for (int32_t i = 0; i < everyone->count; i++)
        wanted += events_in(stretch_of(self, everyone, i));
    double share = room / mfx_max(wanted, room);
    for (int32_t i = 0; i < everyone->count; i++) {
        stretch way = stretch_of(self, everyone, i);
        double dt = everyone->dt[i], earlier_events = 0;
        if (self->spacing) {
            float *events = data_of(behavior, everyone->pool, EVENTS) + i;
            earlier_events = *events;
            *events = (float)modulo(earlier_events + mfx_floor(way.now), 1 << 20);
            data_of(behavior, everyone->pool, TRAVELED)[i] = (float)modulo(way.now, 1);
        }
        int32_t count = (int32_t)clamp(mfx_ceil(events_in(way) * share), 0, room);
        for (int32_t k = 1; k <= count; k++) {
            double event = mfx_floor(way.before) + k;
            double ago = self->spacing ? dt * (way.now - event) / (way.now - way.before)
                                       : (way.now - event) * self->interval - HAIR;
            uint32_t number = low_bits(event + earlier_events);
            call_for_children(self, everyone->pool, i, mfx_earlier(everyone, i, clamp(ago, 0, dt)),
                              &number);
        }
    }
}

const mfx_behavior_type mfx_sub_emitter = {sizeof(sub_emitter), .read = read_sub_emitter,
                                           .setup = spawn_at_birth,
                                           .late_update = spawn_on_the_way};
