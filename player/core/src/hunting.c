/* Particles that hunt other particles, which they find through a tree. */
#include "behaviors.h"

/* Health */

typedef struct health {
    mfx_behavior base;
    mfx_table points;
} health;

static void read_health(mfx_reader *in, mfx_behavior *behavior) {
    mfx_read_table(in, &((health *)behavior)->points, 1);
}

static void set_up_health(const mfx_behavior *behavior, const mfx_birth *birth) {
    const mfx_particles *p = &birth->pool->storage.particles;
    float points = mfx_value(&((const health *)behavior)->points, p, birth->i);
    set_pair(p, MFX_HEALTH, birth->i, vecf(points, points));
}

static void update_health(const mfx_behavior *behavior, const mfx_block *block) {
    (void)behavior;
    float *left = column_in(block, MFX_HEALTH), *dead = column_in(block, MFX_DEAD);
    const float *full = column_in(block, MFX_FULL_HEALTH);
    for (int32_t k = 0; k < block->count; k++) {
        /* Many small drains that should add up to the whole leave a rounding crumb. */
        if (!(left[k] <= full[k] * 1e-5f)) continue;
        left[k] = 0;
        dead[k] = 1;
    }
}

const mfx_behavior_type mfx_health = {
    sizeof(health), .columns = MFX_PAIR(MFX_HEALTH) | MFX_BIT(MFX_DEAD), .read = read_health,
    .setup = set_up_health, .update = update_health};

/* Hunt and flee */

typedef struct hunt {
    mfx_behavior base;
    float sight, radius;
    double turn_rate, damage_per_second;
} hunt;

static void read_flee(mfx_reader *in, mfx_behavior *behavior) {
    hunt *self = (hunt *)behavior;
    self->base.other_layer = mfx_read_layer_index(in);
    self->sight = mfx_read_float(in);
    self->turn_rate = mfx_read_number(in);
}

static void read_hunt(mfx_reader *in, mfx_behavior *behavior) {
    hunt *self = (hunt *)behavior;
    read_flee(in, behavior);
    self->radius = mfx_read_float(in);
    self->damage_per_second = mfx_read_number(in);
}

static mfx_box box_of_particle(const void *particles, int32_t i) {
    mfx_vec place = wide(pair(particles, MFX_X, i));
    return (mfx_box){place, place};
}

/* The other layer's particles in a tree, or NULL if either layer has none. */
static const mfx_particles *find_targets(const hunt *self, mfx_pool *pool, mfx_boxtree *tree) {
    if (self->base.other_layer < 0 || !pool->storage.particles.count) return NULL;
    mfx_group *group = pool->copy->group;
    const mfx_particles *targets = &pool->copy->pools[self->base.other_layer].storage.particles;
    if (!targets->count || !reserve(group, &group->scratch, mfx_boxtree_size(targets->count)))
        return NULL;
    mfx_boxtree_build(tree, group->scratch.data, targets->count, box_of_particle, targets);
    return targets;
}

/* Counts a hunter for every target within reach. `changes` holds the differences between sorted
 * neighbors' counts, so that a box that is wholly within reach costs two additions. */
static void count_within(const mfx_boxtree *tree, mfx_vec place, double reach, int32_t *changes) {
    mfx_search search;
    start_search(&search, tree);
    for (const mfx_box *box; (box = next_box(&search));) {
        if (!(squared_gap(box, place) <= reach * reach)) continue;
        mfx_vec farthest = vec(mfx_max(place.x - box->low.x, box->high.x - place.x),
                               mfx_max(place.y - box->low.y, box->high.y - place.y));
        if (!(dot(farthest, farthest) <= reach * reach)) {
            open_box(&search);
            continue;
        }
        int64_t size = (int64_t)1 << (2 * search.level), stop = (search.index + 1) * size;
        changes[stop - size]++;
        changes[stop < tree->counts[0] ? stop : tree->counts[0]]--;
    }
}

static void drain(const hunt *self, mfx_pool *pool, const mfx_particles *prey,
                  const mfx_boxtree *tree) {
    const mfx_particles *hunters = &pool->storage.particles;
    mfx_group *group = pool->copy->group;
    size_t size = sizeof(int32_t) * ((size_t)prey->count + 1);
    int32_t *changes = reserve(group, &group->times, size);
    if (!changes) return;
    memset(changes, 0, size);
    for (int32_t i = 0; i < hunters->count; i++)
        if (!is_held(hunters, i))
            count_within(tree, wide(pair(hunters, MFX_X, i)), self->radius * zoom_of(hunters, i),
                         changes);
    double damage = self->damage_per_second * (pool->copy->steps * MFX_STEP);
    for (int32_t k = 0, near = 0; k < prey->count; k++) {
        near += changes[k];
        float *left = &prey->column[MFX_HEALTH][tree->order[k]];
        if (!is_held(prey, (int32_t)tree->order[k]))
            *left = (float)mfx_max(*left - near * damage, 0);
    }
}

/* Turns each particle toward its nearest target, or with a `sign` of -1, away from it. */
static void steer(const hunt *self, mfx_pool *pool, const mfx_particles *targets,
                  const mfx_boxtree *tree, float sign) {
    const mfx_particles *p = &pool->storage.particles;
    float most = (float)(self->turn_rate * (pool->copy->steps * MFX_STEP));
    for (int32_t i = 0; i < p->count; i++) {
        mfx_vecf place = pair(p, MFX_X, i), velocity = pair(p, MFX_VX, i);
        double sight = self->sight * zoom_of(p, i);
        int32_t nearest = mfx_nearest_item(tree, wide(place), sight * sight, NULL, NULL);
        if (nearest < 0 || is_held(p, i)) continue;
        mfx_vecf way = timesf(subf(pair(targets, MFX_X, nearest), place), sign);
        float turn = headingf(vecf(dotf(velocity, way), velocity.x * way.y - velocity.y * way.x));
        set_pair(p, MFX_VX, i, turnedf(velocity, directionf(clampf(turn, -most, most))));
    }
}

static void hunt_prey(const mfx_behavior *behavior, mfx_pool *pool) {
    const hunt *self = (const hunt *)behavior;
    mfx_boxtree tree;
    const mfx_particles *prey = find_targets(self, pool, &tree);
    if (prey && prey->column[MFX_HEALTH] && prey->column[MFX_FULL_HEALTH])
        drain(self, pool, prey, &tree);
    if (prey && self->turn_rate) steer(self, pool, prey, &tree, 1);
}

const mfx_behavior_type mfx_hunt = {sizeof(hunt), .read = read_hunt, .activity = hunt_prey};

static void flee_hunters(const mfx_behavior *behavior, mfx_pool *pool) {
    const hunt *self = (const hunt *)behavior;
    mfx_boxtree tree;
    const mfx_particles *hunters = find_targets(self, pool, &tree);
    if (hunters) steer(self, pool, hunters, &tree, -1);
}

const mfx_behavior_type mfx_flee = {sizeof(hunt), .read = read_flee, .activity = flee_hunters};
