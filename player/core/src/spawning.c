/* Particles that make particles. */
#include "behaviors.h"
#include "looks.h"

typedef enum trigger { ON_BIRTH, ON_DEATH, ON_COLLISION, ON_TRAVEL } trigger;

typedef struct sub_emitter {
    mfx_behavior base;
    int32_t layer; /* the children's, or -1 */
    trigger on;
    int32_t count;
    double interval;
    float inherit_velocity;
    bool inherit_color, inherit_scale, inherit_position, even;
    uint32_t salt;
} sub_emitter;

static void read_sub_emitter(mfx_reader *in, mfx_behavior *behavior) {
    sub_emitter *self = (sub_emitter *)behavior;
    self->layer = mfx_read_layer_index(in);
    self->on = (trigger)mfx_read_count(in, ON_TRAVEL);
    self->count = mfx_read_count(in, INT32_MAX);
    self->interval = mfx_read_number(in);
    self->inherit_velocity = mfx_read_float(in);
    self->inherit_color = mfx_read_flag(in);
    self->inherit_scale = mfx_read_flag(in);
    self->inherit_position = mfx_read_flag(in);
    self->even = mfx_read_flag(in);
    self->salt = mfx_read_salt(in);
}

static bool fires(const sub_emitter *self, trigger on) {
    return self->on == on && self->layer >= 0 && self->count;
}

/* What children take from their parent, which is put back to that moment while it is read. */
static void describe_parent(const sub_emitter *self, const mfx_pool *pool, int32_t i,
                            mfx_moment then, mfx_event *event) {
    const mfx_particles *p = &pool->storage.particles;
    mfx_vecf velocity = pair(p, MFX_VX, i);
    float age = p->column[MFX_AGE][i];
    set_pair(p, MFX_VX, i, then.velocity);
    p->column[MFX_AGE][i] = then.age;
    if (self->inherit_velocity) event->velocity = timesf(motion(p, i), self->inherit_velocity);
    if (self->inherit_color || self->inherit_scale) {
        uint32_t look = p->column[MFX_LOOK] ? words(p, MFX_LOOK)[i] : 0;
        float color[4];
        mfx_appearance(shared_layer(pool)->looks[look], p, i, &event->scale, color);
        memcpy(event->tint, color, sizeof event->tint);
    }
    set_pair(p, MFX_VX, i, velocity);
    p->column[MFX_AGE][i] = age;
}

/* `number` tells apart a parent's events, if it can have several. */
static void call_for_children(const sub_emitter *self, mfx_pool *pool, int32_t i, mfx_moment then,
                              const uint32_t *number) {
    mfx_group *group = pool->copy->group;
    mfx_shared_layer *child = &group->layers[self->layer];
    mfx_event *inbox = reserve(group, &child->inbox, sizeof *inbox * ((size_t)child->waiting + 1));
    if (!inbox) return;
    uint32_t id = words(&pool->storage.particles, MFX_ID)[i] + self->salt;
    mfx_event *event = &inbox[child->waiting++];
    *event = (mfx_event){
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
    };
    describe_parent(self, pool, i, then, event);
}

static mfx_moment moment_now(const mfx_pool *pool, int32_t i, double remaining) {
    const mfx_particles *p = &pool->storage.particles;
    return (mfx_moment){pair(p, MFX_X, i), pair(p, MFX_VX, i), p->column[MFX_AGE][i], remaining};
}

static void report(mfx_pool *pool, trigger on, int32_t i, mfx_moment then, const uint32_t *number) {
    const mfx_layer *layer = pool->layer;
    for (int32_t k = 0; layer->has_sub_emitters && k < layer->behavior_count; k++) {
        const sub_emitter *self = (const sub_emitter *)layer->behaviors[k];
        if (layer->behaviors[k]->type == &mfx_sub_emitter && fires(self, on))
            call_for_children(self, pool, i, then, number);
    }
}

void mfx_report_impact(mfx_pool *pool, int32_t i, mfx_moment then) {
    uint32_t millisecond = low_bits(mfx_rintf(then.age / MFX_STEPS_PER_SECOND * 1000));
    report(pool, ON_COLLISION, i, then, &millisecond);
}

void mfx_report_death(mfx_pool *pool, int32_t i, double remaining) {
    report(pool, ON_DEATH, i, moment_now(pool, i, remaining), NULL);
}

static void spawn_at_birth(const mfx_behavior *behavior, const mfx_birth *birth) {
    const sub_emitter *self = (const sub_emitter *)behavior;
    if (fires(self, ON_BIRTH))
        call_for_children(self, birth->pool, birth->i,
                          moment_now(birth->pool, birth->i, birth->remaining), NULL);
}

/* How many travel events a particle has had, `ago` seconds before the end of its step. */
static double events_by(const sub_emitter *self, const mfx_block *everyone, int32_t i, double ago) {
    double age = everyone->particles->column[MFX_AGE][i] * MFX_STEP;
    return mfx_floor((age - ago + 1e-6) / self->interval);
}

static void spawn_on_the_way(const mfx_behavior *behavior, const mfx_block *everyone) {
    const sub_emitter *self = (const sub_emitter *)behavior;
    if (!fires(self, ON_TRAVEL)) return;
    const float *dt = everyone->dt;
    /* Events past what the children's layer can hold would only cost memory. */
    double room = everyone->pool->copy->pools[self->layer].layer->max_particles, wanted = 0;
    for (int32_t i = 0; i < everyone->count; i++)
        wanted += events_by(self, everyone, i, 0) - events_by(self, everyone, i, dt[i]);
    double share = room / mfx_max(wanted, room);
    for (int32_t i = 0; wanted && i < everyone->count; i++) {
        double before = events_by(self, everyone, i, dt[i]);
        int32_t events =
            (int32_t)clamp(mfx_ceil((events_by(self, everyone, i, 0) - before) * share), 0, room);
        double age = everyone->particles->column[MFX_AGE][i] * MFX_STEP;
        for (int32_t k = 1; k <= events; k++) {
            double ago = clamp(age - (before + k) * self->interval, 0, dt[i]);
            uint32_t number = low_bits(before + k);
            call_for_children(self, everyone->pool, i, mfx_earlier(everyone, i, ago), &number);
        }
    }
}

const mfx_behavior_type mfx_sub_emitter = {sizeof(sub_emitter), .read = read_sub_emitter,
                                           .setup = spawn_at_birth,
                                           .late_update = spawn_on_the_way};
