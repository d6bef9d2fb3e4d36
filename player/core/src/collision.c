#include "collision.h"

/* In one step. A particle that needs more is wedged, and waits where the last one left it. */
#define BOUNCES 4
/* The steepest slope at which a particle follows a hollow curve instead of bouncing off it. */
#define GRAZING 0.3
#define FASTEST 1e6

/* A bounce, seen along the wall's normal. */
typedef struct rebound {
    double left; /* the fraction of the flight that comes after the contact */
    double approach, leaving;
    double height; /* over the wall, at the end of the flight */
    double speed;  /* away from the wall, at the end of the flight */
    bool struck;
    double slip; /* the share of motion along the wall that is kept */
} rebound;

/* A flight starts `above` a wall and falls by `drop`, with these speeds toward it. */
static rebound rebound_of(const mfx_material *material, double above, double drop, double before,
                          double after, double time, double swerve) {
    double gain = after - before, bend = gain * (time * 0.5), lunge = drop - bend;
    above = mfx_max(above, 0);
    /* The contact is the root of above - lunge f - bend f^2, in its stable form. */
    double root = mfx_sqrt(mfx_max(lunge * lunge + 4 * bend * above, 0));
    double left = mfx_max(1 - 2 * above / mfx_max(lunge + root, MFX_TINY), 0);
    double approach = after - gain * left, creep = mfx_max(gain, 0.01) + swerve;
    double leaving = mfx_min(mfx_max(approach * material->bounce, -approach), FASTEST);
    bool is_free = leaving > creep, struck = approach > creep;
    rebound result = {left, approach, 0, 0, 0, struck || material->every_touch, 1};
    if (is_free) {
        double rise = mfx_max(root * material->bounce, -lunge);
        result.leaving = leaving;
        result.height = mfx_max((rise - bend * left) * left, 0);
        result.speed = leaving - gain * left;
    }
    if (material->friction && (struck || !is_free))
        result.slip = mfx_expf((float)((struck ? 1 : time / MFX_STEP) * material->log_slip));
    return result;
}

static mfx_impact impact_of(const mfx_flight *flight, mfx_vec wall, mfx_vec normal,
                            rebound bounce) {
    mfx_vec gain = sub(flight->after, flight->before);
    double left = bounce.left, ago = flight->time * left;
    mfx_vec point = along(flight->end, sub(flight->end, flight->start), -left);
    point = along(point, gain, -(ago * (1 - left) / 2));
    point = along(point, normal, dot(sub(wall, point), normal));
    mfx_vec arrival = along(flight->after, gain, -left);
    mfx_vec velocity = times(along(arrival, normal, -dot(arrival, normal)), bounce.slip);
    return (mfx_impact){point, normal, along(velocity, normal, bounce.leaving), ago, arrival};
}

/* Only a particle's first impact in a step is reported. */
static void record(mfx_collision *collision, mfx_impact impact) {
    if (!collision->struck) collision->impact = impact;
    collision->struck = true;
}

/* The flat sides of a box. Their levels are floats, as positions are, so that a particle that was
 * left on one is found there again. */

static double *on(mfx_vec *vector, int axis) { return axis ? &vector->y : &vector->x; }

/* Bounces off a wall whose normal points along `axis`, in the direction of `sign`. */
static void hit_side(const mfx_material *material, mfx_flight *flight, mfx_collision *collision,
                     int axis, double sign, float level, double room) {
    double start = *on(&flight->start, axis), end = *on(&flight->end, axis);
    double before = -sign * *on(&flight->before, axis), after = -sign * *on(&flight->after, axis);
    rebound bounce = rebound_of(material, sign * (start - level), sign * (start - end), before,
                                after, flight->time, 0);
    if (bounce.struck) {
        mfx_vec normal = {0, 0}, wall = {0, 0};
        *on(&normal, axis) = sign;
        *on(&wall, axis) = level;
        record(collision, impact_of(flight, wall, normal, bounce));
    }
    *on(&flight->end, axis) = level + sign * mfx_min(bounce.height, room);
    *on(&flight->after, axis) = sign * bounce.speed;
    /* The next wall must see the same acceleration, and not take this bounce for one. */
    *on(&flight->before, axis) = sign * (bounce.speed + after - before);
    double *reached = on(&flight->end, 1 - axis);
    *reached -= (*reached - *on(&flight->start, 1 - axis)) * (bounce.left * (1 - bounce.slip));
    *on(&flight->before, 1 - axis) *= bounce.slip;
    *on(&flight->after, 1 - axis) *= bounce.slip;
    collision->slip *= bounce.slip;
    collision->touched = true;
}

static void keep_within(mfx_box box, const mfx_material *material, mfx_flight *flight,
                        mfx_collision *collision) {
    for (int axis = 0; axis < 2; axis++) {
        double low = *on(&box.low, axis), high = *on(&box.high, axis);
        float clearance = (float)mfx_min(flight->clearance, (high - low) / 2);
        float floor = (float)low + clearance, ceiling = (float)high - clearance;
        float end = (float)*on(&flight->end, axis), room = (float)(high - low) - 2 * clearance;
        if (end < floor) hit_side(material, flight, collision, axis, 1, floor, room);
        if (end > ceiling) hit_side(material, flight, collision, axis, -1, ceiling, room);
    }
}

/* Deals with a flight that stays squarely before one side, and says whether it did. */
static bool keep_off(mfx_box box, const mfx_material *material, mfx_flight *flight,
                     mfx_collision *collision) {
    for (int side = 0; side < 4; side++) {
        int axis = side < 2;
        float sign = side % 2 ? 1 : -1, wall = (float)*on(side % 2 ? &box.high : &box.low, axis);
        double first = *on(&flight->start, 1 - axis), last = *on(&flight->end, 1 - axis);
        bool is_facing = sign * (*on(&flight->start, axis) - wall) >= 0 &&
                         mfx_min(first, last) >= (float)*on(&box.low, 1 - axis) &&
                         mfx_max(first, last) <= (float)*on(&box.high, 1 - axis);
        if (!is_facing) continue;
        float level = wall + sign * (float)flight->clearance;
        if (sign * (*on(&flight->end, axis) - level) < 0)
            hit_side(material, flight, collision, axis, sign, level, MFX_INFINITY);
        return true;
    }
    return false;
}

/* Any outline */

/* Bends a flight that left along a bowl's tangent round it, and says whether it did. `outward` is
 * the speed of a bounce, even one too weak to be made, and `gain` is what forces add. */
static bool follow_bowl(mfx_touch touch, mfx_impact contact, double outward, mfx_vec gain,
                        mfx_vec *end, mfx_vec *velocity) {
    mfx_vec normal = touch.normal, tangent = clockwise(normal);
    mfx_vec center = along(touch.point, normal, touch.hollow), out = sub(*end, center);
    double speed = dot(contact.rebound, tangent);
    if (!(touch.hollow > 0 && dot(out, out) > touch.hollow * touch.hollow &&
          dot(contact.rebound, normal) <= GRAZING * mfx_abs(speed)))
        return false;
    double radius = mfx_max(touch.hollow, MFX_TINY);
    double distance = dot(sub(*end, touch.point), tangent);
    /* The turn does no work. The forces do, over the detour from the tangent to the curve. */
    double angle = distance / radius, travel = dot(sub(*end, contact.point), tangent), s, c;
    mfx_sincos(angle, &s, &c);
    mfx_vec detour = along(times(tangent, s - angle), normal, 1 - c);
    double extra = dot(gain, detour) * radius * travel /
                   (mfx_max(travel * travel, distance * distance / 4) + MFX_TINY);
    double kept = length(vec(speed, mfx_min(mfx_abs(outward), GRAZING * mfx_abs(speed))));
    kept = mfx_copysign(kept, speed);
    distance += (kept - speed + extra / 2) * contact.ago;
    mfx_sincos(distance / radius, &s, &c);
    *end = along(center, along(times(tangent, s), normal, -c), radius);
    *velocity = times(along(times(tangent, c), normal, s), kept + dot(gain, tangent) + extra);
    return true;
}

/* Leaves what remains of the flight after its bounce, and says whether it came away from the wall.
 * `pull` is its acceleration in free flight, given for all but the step's first wall. */
static bool hit_wall(const mfx_material *material, mfx_flight *flight, mfx_collision *collision,
                     mfx_touch touch, const mfx_vec *pull) {
    mfx_vec normal = touch.normal, gain = sub(flight->after, flight->before);
    double above = dot(sub(flight->start, touch.point), normal);
    double drop = dot(sub(flight->start, flight->end), normal);
    double before = -dot(flight->before, normal), after = -dot(flight->after, normal), swerve = 0;
    if (touch.hollow > 0) { /* a bowl presses on what goes round it, as gravity does on a floor */
        double speed = mfx_abs(cross(flight->before, normal));
        swerve = speed * mfx_min(speed * flight->time / mfx_max(touch.hollow, MFX_TINY), GRAZING);
    }
    rebound bounce = rebound_of(material, above, drop, before, after, flight->time, swerve);
    mfx_impact contact = impact_of(flight, touch.point, normal, bounce);
    if (bounce.struck) record(collision, contact);
    collision->slip *= bounce.slip;

    mfx_vec slide = sub(flight->end, contact.point);
    slide = along(slide, normal, -dot(slide, normal));
    mfx_vec end = along(along(contact.point, slide, bounce.slip), normal, bounce.height);
    mfx_vec sideways = along(flight->after, normal, after);
    mfx_vec velocity = along(times(sideways, bounce.slip), normal, bounce.speed);
    bool is_free = bounce.leaving > 0;
    bool follows = follow_bowl(touch, contact, bounce.approach * mfx_min(material->bounce, 1),
                               times(gain, bounce.left * bounce.slip), &end, &velocity);
    if (pull && is_free && !follows) {
        /* It may have lain on the last wall, which bore its weight. Now it falls freely again. */
        mfx_vec regained = along(times(*pull, contact.ago), gain, -bounce.left);
        end = along(end, regained, contact.ago / 2);
        velocity = add(velocity, regained);
    }
    *flight =
        (mfx_flight){contact.point, end, contact.rebound, velocity, contact.ago, flight->clearance};
    return is_free;
}

static void sweep(const mfx_surface *surface, const mfx_material *material, mfx_flight *whole,
                  mfx_collision *collision) {
    mfx_flight flight = *whole;
    mfx_vec gain = sub(flight.after, flight.before);
    mfx_vec pull = times(gain, 1 / mfx_max(flight.time, MFX_TINY));
    mfx_touch touch;
    if (mfx_way_out(surface, flight.start, flight.clearance, &touch)) {
        flight.end = add(flight.end, sub(touch.point, flight.start));
        flight.start = touch.point;
        collision->touched = true;
        if (material->every_touch)
            record(collision, (mfx_impact){touch.point, touch.normal, flight.before, flight.time,
                                           flight.before});
    }
    /* `safe` follows each bounce, but only ever along a path that was found to be clear. */
    mfx_vec safe = flight.start;
    bool is_free = true, is_blocked;
    for (int attempt = 0;; attempt++) {
        is_blocked = mfx_first_touch(surface, safe, flight.end, flight.clearance, &touch);
        if (!is_blocked || attempt == BOUNCES) break;
        mfx_vec reached = along(safe, sub(flight.end, safe), mfx_max(touch.along, 0));
        /* Rounding sinks a resting particle a little, so that it would catch on a corner. */
        reached = along(reached, touch.normal, clamp(-touch.along, 0, MFX_SKIN / 2));
        if (!(surface->is_container && mfx_forbids(surface, reached))) safe = reached;
        collision->touched = true;
        is_free = hit_wall(material, &flight, collision, touch, attempt ? &pull : NULL);
    }
    if (!collision->touched) return;
    if (is_blocked || (surface->is_container && mfx_forbids(surface, flight.end))) {
        flight.end = safe;
        flight.after = times(flight.before, is_free);
    }
    whole->end = flight.end;
    whole->after = flight.after;
    whole->before = sub(flight.after, gain);
}

mfx_collision mfx_collide(const mfx_surface *surface, const mfx_material *material,
                          mfx_flight *flight) {
    mfx_collision collision = {.slip = 1};
    if (surface->is_box && surface->is_container)
        keep_within(surface->box, material, flight, &collision);
    else if (!(surface->is_box && keep_off(surface->box, material, flight, &collision)))
        sweep(surface, material, flight, &collision);
    return collision;
}
