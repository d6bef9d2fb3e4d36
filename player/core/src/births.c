/* How particles start: in the layer's coordinates, and then where the layer was at their birth. */
#include "behaviors.h"

int32_t mfx_survivors(const mfx_pool *pool) {
    const mfx_particles *p = &pool->storage.particles;
    const float *age = p->column[MFX_AGE], *lifetime = p->column[MFX_LIFETIME];
    float steps = (float)pool->copy->steps;
    int32_t expiring = 0;
    for (int32_t i = 0; i < p->count - pool->newborn; i++)
        expiring += is_over(age[i] + steps, lifetime[i]);
    return p->count - expiring;
}

/* How many of the wanted particles may be born. */
static int32_t room_for(const mfx_pool *pool, int64_t wanted) {
    int32_t most = pool->layer->enabled ? pool->layer->max_particles : 0;
    if (pool->storage.particles.count + wanted <= most) return (int32_t)wanted;
    int32_t room = most - mfx_survivors(pool);
    return room < 0 ? 0 : wanted < room ? (int32_t)wanted : room;
}

/* The layer's velocity at a birth, by its copy's clock. */
static mfx_vec layer_motion(const mfx_pool *pool, double remaining) {
    const mfx_copy_state *state = &pool->copy->state;
    /* For births between steps, the move is that of the last whole step. */
    double steps = pool->copy->steps > 0 ? pool->copy->steps : state->speed;
    if (!(steps > 0)) return vec(0, 0);
    /* Just off a half, where births often fall and rounding would decide the side. */
    double apart = remaining > 0.5001 ? -0.25 : 0.25;
    mfx_pose now = mfx_pose_at(pool, remaining), other = mfx_pose_at(pool, remaining + apart);
    mfx_vec moved = times(vec(now.x - other.x, now.y - other.y), 1 / (apart * MFX_STEP * steps));
    if (!state->has_velocity) return moved;
    mfx_vec step = vec(state->pose.x - state->before.x, state->pose.y - state->before.y);
    moved = along(moved, step, -1 / (MFX_STEP * steps));
    return along(moved, vec(state->velocity[0], state->velocity[1]), 1 / state->speed);
}

static bool is_in_motion(const mfx_pool *pool) {
    return pool->copy->moving || pool->copy->state.has_velocity || pool->layer->place.tween_count;
}

static mfx_frame birth_frame(const mfx_pool *pool, const mfx_request *request, double remaining) {
    mfx_frame frame = pool->frame; /* in local space, a particle has followed it since its birth */
    if (request->pose)
        frame = mfx_frame_of(mfx_within(&pool->layer->place, *request->pose, phase_of(pool)));
    else if (is_in_motion(pool) && !pool->layer->is_local)
        frame = mfx_frame_of(mfx_pose_at(pool, remaining));
    if (request->parent && request->parent->has_position) frame.origin = request->parent->position;
    return frame;
}

/* How far through its range the angle of an evenly spread wave's particle is. */
static float even_angle(float spread, int32_t place, int32_t wave) {
    /* A full circle has as many gaps as particles; a fan has one fewer. */
    double sweep = spread ? spread : 360;
    int32_t gaps = sweep >= 360 ? wave : wave - 1;
    return (float)(sweep * (gaps ? (double)(place % wave) / gaps : 0.5));
}

/* The direction that a birth angle is measured from, in the layer's coordinates. */
static float aim(const mfx_birth *birth, const mfx_request *request, mfx_vecf offset,
                 mfx_vecf center) {
    const mfx_copy_state *state = &birth->pool->copy->state;
    mfx_vecf normal = request->parent ? request->parent->normal : vecf(0, 0);
    switch (birth->pool->layer->aim) {
    case MFX_OUTWARD: return headingf(subf(offset, center));
    case MFX_ALONG_NORMAL:
        return normal.x || normal.y ? headingf(local_vector(birth->frame, normal)) : 0;
    case MFX_AT_TARGET:
        if (!state->has_target) return 0;
        return headingf(
            subf(to_local(birth->frame, vecf(state->target[0], state->target[1])), offset));
    default: return 0;
    }
}

/* Gives a particle its cell's color, size and wait, and returns its offset. */
static mfx_vecf take_cell(const mfx_particles *p, int32_t i, const mfx_grid *grid, int32_t place) {
    const struct mfx_cell *cell = &grid->cells[place];
    for (int c = 0; c < 4; c++) p->column[c < 3 ? MFX_RED + c : MFX_ALPHA][i] = cell->color[c];
    set_pair(p, MFX_SCALE_X, i, grid->scale);
    p->column[MFX_WAIT][i] = cell->wait;
    return cell->position;
}

/* Gives a particle its starting values, in the layer's coordinates. */
static void initialize(const mfx_birth *birth, const mfx_request *request, int32_t place) {
    mfx_pool *pool = birth->pool;
    int32_t i = birth->i;
    const mfx_particles *p = &pool->storage.particles;
    const mfx_recipe *recipe = request->recipe;
    uint32_t id = scramble(request->key + (uint32_t)place);
    float values[MFX_RANGES];
    for (int k = 0; k < MFX_RANGES; k++)
        values[k] = draw(id, recipe->salts[k]) * recipe->spread[k] + recipe->low[k];
    if (request->even)
        values[MFX_BIRTH_ANGLE] =
            even_angle(recipe->spread[MFX_BIRTH_ANGLE], place, request->wave) +
            recipe->low[MFX_BIRTH_ANGLE];
    for (int k = 0; k < MFX_RANGES; k++) values[k] *= pool->factors[MFX_RANGE_FACTORS + k];

    const mfx_zone *zone = request->zone ? request->zone : recipe->zone;
    float spread = pool->factors[MFX_ZONE_FACTOR], angle = values[MFX_BIRTH_ANGLE];
    mfx_vecf center = mfx_zone_center(zone);
    mfx_vecf offset = request->grid ? addf(center, take_cell(p, i, request->grid, place))
                                    : mfx_zone_sample(zone, id);
    offset = timesf(offset, spread);
    if (pool->layer->aim) angle += aim(birth, request, offset, timesf(center, spread));
    mfx_vecf launch = directionf(angle), velocity = timesf(launch, values[MFX_BIRTH_SPEED]);
    if (values[MFX_BIRTH_RADIAL_SPEED])
        velocity = addf(velocity, timesf(unitf(offset), values[MFX_BIRTH_RADIAL_SPEED]));

    set_pair(p, MFX_X, i, offset);
    set_pair(p, MFX_VX, i, velocity);
    p->column[MFX_ROTATION][i] = values[MFX_BIRTH_ROTATION];
    if (pool->layer->aligns_to_launch) p->column[MFX_ROTATION][i] += angle;
    p->column[MFX_SPIN][i] = values[MFX_BIRTH_SPIN];
    p->column[MFX_LIFETIME][i] = values[MFX_BIRTH_LIFETIME];
    p->column[MFX_AGE][i] = 0;
    words(p, MFX_ID)[i] = id;
    if (request->serial >= 0)
        words(p, MFX_SERIAL)[i] = (uint32_t)(request->serial + place);
    else { /* after every counter's */
        uint32_t number = low_bits(pool->counts[MFX_OTHER_BIRTHS]) % (1u << 29);
        words(p, MFX_SERIAL)[i] = (1u << 30) + number;
        pool->counts[MFX_OTHER_BIRTHS] = number + 1;
    }
    if (p->column[MFX_RADIUS]) p->column[MFX_RADIUS][i] = values[MFX_BIRTH_RADIUS];
    if (p->column[MFX_LOOK]) words(p, MFX_LOOK)[i] = (uint32_t)request->look;
    if (p->column[MFX_COURSE_X]) set_pair(p, MFX_COURSE_X, i, is_held(p, i) ? vecf(1, 0) : launch);
}

static void inherit(const mfx_particles *p, int32_t i, const mfx_call *parent) {
    set_pair(p, MFX_VX, i, addf(pair(p, MFX_VX, i), parent->velocity));
    if (parent->has_scale) set_pair(p, MFX_SCALE_X, i, parent->scale);
    for (int c = 0; parent->has_tint && c < 3; c++) p->column[MFX_RED + c][i] = parent->tint[c];
}

/* Runs each behavior's `setup`, and says whether none of them canceled the birth. */
static bool set_up(const mfx_birth *birth) {
    const mfx_layer *layer = birth->pool->layer;
    for (int32_t k = 0; layer->has_setup && k < layer->behavior_count; k++) {
        const mfx_behavior *behavior = layer->behaviors[k];
        if (!behavior->type->setup) continue;
        behavior->type->setup(behavior, birth);
        if (read_or(&birth->pool->storage.particles, MFX_DEAD, birth->i, 0)) return false;
    }
    return true;
}

static uint64_t columns_for(const mfx_pool *pool, const mfx_request *request) {
    const mfx_recipe *recipe = request->recipe;
    uint64_t columns = request->look ? MFX_BIT(MFX_LOOK) : 0;
    if (recipe->low[MFX_BIRTH_RADIUS] != 1 || recipe->spread[MFX_BIRTH_RADIUS] ||
        pool->factors[MFX_RANGE_FACTORS + MFX_BIRTH_RADIUS] != 1)
        columns |= MFX_BIT(MFX_RADIUS);
    if (request->grid)
        columns |=
            MFX_PAIR(MFX_SCALE_X) | MFX_PAIR(MFX_ALPHA) | MFX_PAIR(MFX_GREEN) | MFX_BIT(MFX_WAIT);
    if (request->parent && request->parent->has_scale) columns |= MFX_PAIR(MFX_SCALE_X);
    if (request->parent && request->parent->has_tint)
        columns |= MFX_BIT(MFX_RED) | MFX_PAIR(MFX_GREEN);
    return columns;
}

static void spawn(mfx_pool *pool, const mfx_request *request, int32_t count) {
    const mfx_layer *layer = pool->layer;
    mfx_particles *p = &pool->storage.particles;
    /* One place more, for `mfx_start_course` to work in. */
    if (!count || !ensure(pool, columns_for(pool, request), count + 1)) return;
    for (int32_t place = 0; place < count; place++) {
        int32_t wave = request->wave == 1 ? place : place / request->wave;
        double remaining = clamp(request->remaining - wave * request->gap, 0, 1);
        mfx_birth birth = {pool, p->count, birth_frame(pool, request, remaining), remaining, true};
        if (!birth.frame.is_upright && !p->column[MFX_ZOOM] &&
            !ensure(pool, MFX_BIT(MFX_ZOOM), count - place + 1))
            return;
        int32_t i = birth.i;
        mfx_storage_append(&pool->storage, 1);
        initialize(&birth, request, place);
        set_pair(p, MFX_X, i, to_world(birth.frame, pair(p, MFX_X, i)));
        if (!birth.frame.is_upright) mfx_turn(pool, i, birth.frame);
        if (layer->inherit_velocity && is_in_motion(pool))
            set_pair(p, MFX_VX, i,
                     narrow(along(wide(pair(p, MFX_VX, i)), layer_motion(pool, remaining),
                                  layer->inherit_velocity)));
        if (request->parent) inherit(p, i, request->parent);
        set_pair(p, MFX_PREVIOUS_X, i, vecf((float)remaining, 0));
        if (!set_up(&birth)) {
            p->count--;
            continue;
        }
        if (p->column[MFX_BIRTH_TIME]) date_birth(pool, i, remaining);
        if (layer->has_reports) {
            mfx_moment now = moment_now(pool, i, remaining);
            mfx_report_event(pool, MFX_ON_BIRTH, &now);
        }
        if (layer->fits_radius) mfx_fit_radius(pool, i);
        if (layer->trails.points) mfx_start_trail(pool, i);
        if (p->column[MFX_COURSE_X])
            mfx_start_course(pool, i, remaining * pool->copy->steps * MFX_STEP < MFX_INSTANT);
        pool->newborn++;
    }
}

void mfx_accept(mfx_pool *pool, const mfx_request *request) {
    pool->copy->group->hook_calls++;
    spawn(pool, request, room_for(pool, request->count));
}

/* Cuts the counts of one request's events down to the room: by instant, and then by key. */
static void fit(mfx_call *events, const uint32_t *chosen, int32_t count, int32_t room,
                uint32_t *scratch) {
    uint32_t *keys = scratch, *order = keys + count, *spare = order + count;
    for (int32_t k = 0; k < count; k++) {
        order[k] = (uint32_t)k;
        keys[k] = events[chosen[k]].key;
    }
    mfx_sort_by(keys, order, spare, count);
    /* The bits of floats from 0 up sort as the floats do. Inverted, the earliest come first. */
    for (int32_t k = 0; k < count; k++)
        keys[k] = ~mfx_bitsf(mfx_maxf((float)events[chosen[k]].remaining, 0));
    mfx_sort_by(keys, order, spare, count);
    for (int32_t k = 0; k < count; k++) {
        mfx_call *event = &events[chosen[order[k]]];
        event->count = event->count < room ? event->count : room;
        room -= event->count;
    }
}

static void accept_events(mfx_pool *pool, mfx_call *events, const uint32_t *chosen, int32_t count,
                          uint32_t *scratch) {
    int64_t wanted = 0;
    for (int32_t k = 0; k < count; k++) { /* a fraction of a child is born by chance */
        mfx_call *event = &events[chosen[k]];
        double share = pool->factors[MFX_CHILDREN_FACTOR];
        event->count =
            (int32_t)clamp(event->count * share + draw(event->key, 0x9E3779B1u), 0, 0x1p30);
        event->wave = event->count;
        wanted += event->count;
    }
    int32_t room = room_for(pool, wanted);
    if (!room || !ensure(pool, 0, room + 1)) return;
    if (room < wanted) fit(events, chosen, count, room, scratch);
    pool->copy->group->hook_calls++;
    for (int32_t k = 0; k < count; k++) {
        const mfx_call *event = &events[chosen[k]];
        mfx_request request = {.key = event->key,
                               .remaining = event->remaining,
                               .wave = event->wave,
                               .even = event->even,
                               .serial = -1,
                               .recipe = recipe_of(pool),
                               .look = pool->look,
                               .parent = event};
        spawn(pool, &request, event->count);
    }
}

void mfx_accept_inbox(mfx_pool *pool) {
    mfx_group *group = pool->copy->group;
    mfx_shared_layer *shared = shared_layer(pool);
    int32_t count = shared->waiting;
    shared->waiting = 0;
    if (!is_open(pool)) return;
    uint32_t *order = count ? reserve(group, &group->scratch, 4 * sizeof *order * count) : NULL;
    if (!order) return;
    mfx_call *events = shared->inbox.data;
    uint32_t *scratch = order + count;
    for (int32_t k = 0; k < count; k++) {
        order[k] = (uint32_t)k;
        scratch[k] = events[k].request;
    }
    mfx_sort_by(scratch, order, scratch + count, count);
    for (int32_t first = 0, stop = 0; first < count; first = stop) {
        while (stop < count && events[order[stop]].request == events[order[first]].request) stop++;
        accept_events(pool, events, order + first, stop - first, scratch);
    }
}

void mfx_settle(mfx_pool *pool) {
    const mfx_particles *p = &pool->storage.particles;
    for (int32_t i = p->count - pool->newborn; i < p->count; i++)
        set_pair(p, MFX_PREVIOUS_X, i, pair(p, MFX_X, i));
    pool->newborn = 0;
    shared_layer(pool)->waiting = 0;
}
