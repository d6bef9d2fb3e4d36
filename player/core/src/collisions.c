/* Behaviors in which particles meet a zone. */
#include "behaviors.h"
#include "collision.h"
#include "level.h"

/* The settings of collide, confine and kill. Each reads the ones that it has. */
typedef struct wall {
    mfx_behavior base;
    mfx_surface surface;
    bool pinned, is_level, point_sized, random_heading;
    mfx_material material; /* `every_touch` is for one that kills */
    uint32_t heading_salt;
} wall;

static void read_placed(mfx_reader *in, mfx_behavior *behavior) {
    wall *self = (wall *)behavior;
    mfx_read_surface(in, &self->surface);
    self->pinned = mfx_read_flag(in);
    self->is_level = mfx_read_flag(in);
}

/* The world's level, if it has one and this wall's zone stands for it. Otherwise that zone's. */
static const mfx_surface *surface_of(const wall *self, const mfx_pool *pool) {
    const mfx_level *level = pool->copy->group->level;
    return self->is_level && level ? &level->surface : &self->surface;
}

static mfx_frame frame_of(const wall *self, const mfx_pool *pool) {
    return self->pinned || surface_of(self, pool)->level ? MFX_WORLD : pool->frame;
}

/* A place of particle `i`, in the wall's coordinates. Most walls are upright, which is cheaper. */
static inline mfx_vec local_place(const mfx_frame *frame, const mfx_particles *p, mfx_column x,
                                  int32_t i) {
    mfx_vecf offset = subf(pair(p, x, i), frame->origin);
    return wide(frame->is_upright ? offset : local_vector(*frame, offset));
}

static inline double clearance_of(const wall *self, const mfx_frame *frame, const mfx_particles *p,
                                  int32_t i) {
    float radius =
        self->point_sized ? 0 : mfx_maxf(read_or(p, MFX_RADIUS, i, 1), 0) * zoom_of(p, i);
    float clearance = radius + (float)MFX_SKIN;
    return frame->is_upright ? clearance : clearance / frame->scale;
}

/* A particle that a wall listed later has sent into this one waits where its step began. One that
 * did not strike the later wall is at rest between the two. */
static void hold_back(const wall *self, const mfx_pool *pool, int32_t i, bool struck) {
    const mfx_particles *p = &pool->storage.particles;
    const mfx_surface *surface = surface_of(self, pool);
    if (surface->is_container || read_or(p, MFX_DEAD, i, 0)) return;
    mfx_frame frame = frame_of(self, pool);
    /* Half, so that one that lies on this wall is not taken to be in it. */
    double clearance = clearance_of(self, &frame, p, i) / 2;
    mfx_vec start = local_place(&frame, p, MFX_PREVIOUS_X, i),
            end = local_place(&frame, p, MFX_X, i);
    mfx_touch touch;
    if (!is_near(surface, start, end, clearance) || mfx_forbids(surface, start) ||
        !mfx_first_touch(surface, start, end, clearance, &touch))
        return;
    set_pair(p, MFX_X, i, pair(p, MFX_PREVIOUS_X, i));
    set_pair(p, MFX_VX, i, timesf(pair(p, MFX_PREVIOUS_VX, i), struck));
}

static void turn_at_random(const wall *self, const mfx_pool *pool, int32_t i, mfx_vec normal) {
    const mfx_particles *p = &pool->storage.particles;
    float turns = ++data_of(&self->base, pool, 0)[i];
    uint32_t id = id_at(words(p, MFX_ID)[i], low_bits(turns));
    float angle = uniform(id, self->heading_salt, -80, 80) * handedness(p, i);
    mfx_vecf velocity =
        narrow(times(turned(normal, wide(directionf(angle))), lengthf(pair(p, MFX_VX, i))));
    set_pair(p, MFX_VX, i, velocity);
    set_pair(p, MFX_PREVIOUS_VX, i, velocity);
}

static void report(const wall *self, const mfx_block *everyone, const mfx_frame *frame, int32_t i,
                   mfx_impact impact) {
    const mfx_particles *p = everyone->particles;
    mfx_moment then = mfx_moment_ago(everyone, i, impact.ago);
    then.position = to_world(*frame, narrow(impact.point));
    then.velocity = world_vector(*frame, narrow(impact.rebound));
    then.normal = timesf(world_vector(*frame, narrow(impact.normal)), 1 / frame->scale);
    then.arrival = world_vector(*frame, narrow(impact.arrival));
    mfx_report_impact(everyone->pool, i, then);
    if (self->material.every_touch) {
        set_pair(p, MFX_X, i, then.position);
        set_pair(p, MFX_VX, i, then.velocity);
        p->column[MFX_DEAD][i] = 1;
        if (everyone->remaining) everyone->remaining[i] = (float)then.remaining;
    }
    if (self->random_heading) turn_at_random(self, everyone->pool, i, wide(then.normal));
}

static void bounce_one(const wall *self, const mfx_block *everyone, const mfx_frame *frame,
                       int32_t i) {
    const mfx_particles *p = everyone->particles;
    const mfx_surface *surface = surface_of(self, everyone->pool);
    mfx_flight flight = {local_place(frame, p, MFX_PREVIOUS_X, i), local_place(frame, p, MFX_X, i),
                         .time = everyone->dt[i], .clearance = clearance_of(self, frame, p, i)};
    bool is_in_box = surface->is_box && surface->is_container;
    if (!is_in_box && !is_near(surface, flight.start, flight.end, flight.clearance)) return;
    flight.before = wide(local_vector(*frame, pair(p, MFX_PREVIOUS_VX, i)));
    flight.after = wide(local_vector(*frame, pair(p, MFX_VX, i)));
    mfx_collision collision = mfx_collide(surface, &self->material, &flight);
    if (!collision.touched) return;
    set_pair(p, MFX_X, i, to_world(*frame, narrow(flight.end)));
    set_pair(p, MFX_PREVIOUS_VX, i, world_vector(*frame, narrow(flight.before)));
    set_pair(p, MFX_VX, i, world_vector(*frame, narrow(flight.after)));
    p->column[MFX_SPIN][i] *= (float)collision.slip;
    for (int32_t k = 0; !self->material.every_touch && k < self->base.index; k++) {
        const mfx_behavior *other = everyone->pool->layer->behaviors[k];
        if (other->type == &mfx_collide_wall || other->type == &mfx_confine)
            hold_back((const wall *)other, everyone->pool, i, collision.struck);
    }
    if (collision.struck) report(self, everyone, frame, i, collision.impact);
}

/* Each particle's way through a step, in a wall's coordinates. */
typedef struct paths {
    float start_x[MFX_BLOCK], start_y[MFX_BLOCK], end_x[MFX_BLOCK], end_y[MFX_BLOCK];
    float reach[MFX_BLOCK]; /* at least its clearance */
} paths;

static void localize(mfx_frame frame, int32_t count, const float *x, const float *y,
                     float *restrict local_x, float *restrict local_y) {
    float cos = frame.way.x / frame.scale, sin = frame.way.y / frame.scale;
    for (int32_t k = 0; k < count; k++) {
        float across = x[k] - frame.origin.x, down = y[k] - frame.origin.y;
        local_x[k] = (across * cos + down * sin) * frame.mirror;
        local_y[k] = down * cos - across * sin;
    }
}

/* Flags the particles of a block that may have touched the wall. It is `is_near` for many at once,
 * with a margin for its rounding. */
static void find_near(const mfx_surface *surface, mfx_frame frame, const mfx_particles *p,
                      int32_t start, int32_t count, int32_t *restrict near) {
    if (!surface->outline || (surface->is_container && !surface->is_box)) {
        for (int32_t k = 0; k < count; k++) near[k] = 1;
        return;
    }
    paths way;
    localize(frame, count, p->column[MFX_X] + start, p->column[MFX_Y] + start, way.end_x,
             way.end_y);
    mfx_vecf low = narrow(surface->outline->bounds.low),
             high = narrow(surface->outline->bounds.high);
    float margin = 1e-5f * (lengthf(low) + lengthf(high)) + 2 * (float)MFX_SKIN / frame.scale;
    const float *radius = block_or_ones(p, MFX_RADIUS, start),
                *zoom = block_or_ones(p, MFX_ZOOM, start);
    float to_local = 1.001f / frame.scale;
    for (int32_t k = 0; k < count; k++)
        way.reach[k] = mfx_absf(radius[k] * zoom[k]) * to_local + margin;
    if (surface->is_container) {
        for (int32_t k = 0; k < count; k++)
            near[k] =
                (way.end_x[k] <= low.x + way.reach[k]) | (way.end_x[k] >= high.x - way.reach[k]) |
                (way.end_y[k] <= low.y + way.reach[k]) | (way.end_y[k] >= high.y - way.reach[k]);
        return;
    }
    localize(frame, count, p->column[MFX_PREVIOUS_X] + start, p->column[MFX_PREVIOUS_Y] + start,
             way.start_x, way.start_y);
    for (int32_t k = 0; k < count; k++) { /* with no branches, so that it vectorizes */
        int meets = mfx_maxf(way.start_x[k], way.end_x[k]) >= low.x - way.reach[k];
        meets &= mfx_minf(way.start_x[k], way.end_x[k]) <= high.x + way.reach[k];
        meets &= mfx_maxf(way.start_y[k], way.end_y[k]) >= low.y - way.reach[k];
        meets &= mfx_minf(way.start_y[k], way.end_y[k]) <= high.y + way.reach[k];
        near[k] = (unsigned char)meets;
    }
}

typedef void meeting(const wall *, const mfx_block *everyone, const mfx_frame *, int32_t i);

static void for_each_near(const wall *self, const mfx_block *everyone, meeting *meet) {
    mfx_frame frame = frame_of(self, everyone->pool);
    for (int32_t start = 0; start < everyone->count; start += MFX_BLOCK) {
        int32_t near[MFX_BLOCK], count = block_length(start, everyone->count);
        find_near(surface_of(self, everyone->pool), frame, everyone->particles, start, count, near);
        for (int32_t k = 0; k < count; k++)
            if (near[k] && !mfx_passes_walls(everyone->pool, start + k))
                meet(self, everyone, &frame, start + k);
    }
}

static void bounce(const mfx_behavior *behavior, const mfx_block *everyone) {
    for_each_near((const wall *)behavior, everyone, bounce_one);
}

static void read_collide(mfx_reader *in, mfx_behavior *behavior) {
    wall *self = (wall *)behavior;
    read_placed(in, behavior);
    self->point_sized = mfx_read_flag(in);
    self->material.bounce = mfx_read_number(in);
    self->material.friction = mfx_read_number(in);
    self->material.log_slip = mfx_log(mfx_max(1 - self->material.friction, 1e-30));
    self->material.every_touch = mfx_read_flag(in);
    if (self->material.every_touch) behavior->columns |= MFX_BIT(MFX_DEAD);
}

const mfx_behavior_type mfx_collide_wall = {sizeof(wall), .read = read_collide,
                                            .late_update = bounce};

static void read_confine(mfx_reader *in, mfx_behavior *behavior) {
    wall *self = (wall *)behavior;
    read_placed(in, behavior);
    self->point_sized = mfx_read_flag(in);
    self->material.bounce = 1;
    self->random_heading = mfx_read_flag(in);
    self->heading_salt = mfx_read_salt(in);
}

/* Its row counts each particle's random turns. */
const mfx_behavior_type mfx_confine = {sizeof(wall), .rows = 1, .read = read_confine,
                                       .late_update = bounce};

static void kill_if_entering(const wall *self, const mfx_block *everyone, const mfx_frame *frame,
                             int32_t i) {
    const mfx_surface *surface = surface_of(self, everyone->pool);
    mfx_vec start = local_place(frame, everyone->particles, MFX_PREVIOUS_X, i);
    mfx_vec end = local_place(frame, everyone->particles, MFX_X, i);
    if (!is_near(surface, start, end, MFX_SKIN)) return;
    mfx_touch touch;
    if (mfx_forbids(surface, start))
        mfx_end_on_the_way(everyone, i, 0);
    else if (mfx_first_touch(surface, start, end, MFX_SKIN, &touch))
        mfx_end_on_the_way(everyone, i, mfx_max(touch.along, 0));
    else if (mfx_surface_contains(surface, end))
        mfx_end_on_the_way(everyone, i, 1);
}

static void kill_entering(const mfx_behavior *behavior, const mfx_block *everyone) {
    for_each_near((const wall *)behavior, everyone, kill_if_entering);
}

const mfx_behavior_type mfx_kill = {sizeof(wall), .columns = MFX_BIT(MFX_DEAD), .read = read_placed,
                                    .late_update = kill_entering};

/* Bounds */

typedef struct bounds {
    mfx_behavior base;
    const mfx_zone *zone;
    bool pinned, skip_births, kill;
} bounds;

static void read_bounds(mfx_reader *in, mfx_behavior *behavior) {
    bounds *self = (bounds *)behavior;
    self->zone = mfx_read_zone(in);
    mfx_require(in, self->zone != NULL);
    self->pinned = mfx_read_flag(in);
    self->skip_births = mfx_read_flag(in);
    self->kill = mfx_read_flag(in);
}

static void kill_if_outside(const bounds *self, const mfx_pool *pool, int32_t i) {
    const mfx_particles *p = &pool->storage.particles;
    /* The layer's own frame, since a newborn's is centered on its parent or its burst. */
    mfx_frame frame = self->pinned ? MFX_WORLD : pool->frame;
    if (!mfx_zone_contains(self->zone, local_place(&frame, p, MFX_X, i)))
        p->column[MFX_DEAD][i] = 1;
}

static void set_up_bounds(const mfx_behavior *behavior, const mfx_birth *birth) {
    const bounds *self = (const bounds *)behavior;
    if (self->skip_births && birth->is_newborn) kill_if_outside(self, birth->pool, birth->i);
}

static void kill_leaving(const mfx_behavior *behavior, const mfx_block *everyone) {
    const bounds *self = (const bounds *)behavior;
    for (int32_t i = 0; self->kill && i < everyone->count; i++)
        if (!is_held(everyone->particles, i)) kill_if_outside(self, everyone->pool, i);
}

const mfx_behavior_type mfx_bounds = {sizeof(bounds), .columns = MFX_BIT(MFX_DEAD),
                                      .read = read_bounds, .setup = set_up_bounds,
                                      .late_update = kill_leaving};
