#include "level.h"

#define MOST_PROBES 1024
#define RINGS 24

void mfx_set_compass(mfx_surface *surface) {
    for (int k = 0; k < MFX_COMPASS_POINTS; k++) surface->compass[k] = direction(k * 15 + 7.5);
}

void mfx_read_surface(mfx_reader *in, mfx_surface *surface) {
    surface->zone = mfx_read_zone(in);
    surface->outline = mfx_read_flag(in) ? mfx_read_outline(in) : NULL;
    surface->is_container = mfx_read_flag(in);
    surface->is_box = mfx_read_flag(in);
    if (surface->is_box) {
        surface->box.low = mfx_read_vec(in);
        surface->box.high = mfx_read_vec(in);
    }
    mfx_set_compass(surface);
    if (!mfx_require(in, surface->zone != NULL) || !surface->outline) return;
    mfx_box bounds = surface->outline->bounds;
    mfx_vec middle = surface->middle = times(add(bounds.low, bounds.high), 0.5);
    if (!mfx_forbids(surface, middle))
        surface->room = length(sub(middle, mfx_outline_nearest(surface->outline, middle)));
}

bool mfx_surface_contains(const mfx_surface *surface, mfx_vec point) {
    return surface->level ? mfx_level_encloses(surface->level, point)
                          : mfx_zone_contains(surface->zone, point);
}

bool mfx_forbids(const mfx_surface *surface, mfx_vec point) {
    if (surface->level) return mfx_level_encloses(surface->level, point);
    if (!surface->outline && !surface->is_container) return mfx_zone_contains(surface->zone, point);
    return mfx_zone_encloses(surface->zone, point) != surface->is_container;
}

/* A bit for each direction of the compass: whether it is forbidden that far away. */
static uint32_t look_around(const mfx_surface *surface, mfx_vec point, double distance) {
    uint32_t forbidden = 0;
    for (int k = 0; k < MFX_COMPASS_POINTS; k++)
        forbidden |= (uint32_t)mfx_forbids(surface, along(point, surface->compass[k], distance))
                     << k;
    return forbidden;
}

static mfx_vec open_side(const mfx_surface *surface, mfx_vec point, double distance) {
    uint32_t forbidden = look_around(surface, point, distance);
    mfx_vec side = {0, 0};
    for (int k = 0; k < MFX_COMPASS_POINTS; k++)
        if (forbidden >> k & 1) side = sub(side, surface->compass[k]);
    return side;
}

/* For a point in a solid, a spot outside it that is not much farther than the nearest. */
static mfx_vec open_spot(const mfx_surface *surface, mfx_vec point) {
    for (int ring = 0; ring < RINGS; ring++) {
        uint32_t forbidden = look_around(surface, point, 1 << ring);
        for (int k = 0; k < MFX_COMPASS_POINTS; k++)
            if (!(forbidden >> k & 1)) return along(point, surface->compass[k], 1 << ring);
    }
    return point;
}

/* For a zone with no outline: walks the path a pixel at a time, by the particle's center. */
static bool probe(const mfx_surface *surface, mfx_vec start, mfx_vec end, mfx_touch *touch) {
    if (mfx_forbids(surface, start)) return false;
    mfx_vec path = sub(end, start);
    int probes = (int)clamp(mfx_ceil(length(path)), 1, MOST_PROBES), blocked = 1;
    mfx_vec stride = vec(path.x / probes, path.y / probes);
    while (blocked <= probes && !mfx_forbids(surface, along(start, stride, blocked))) blocked++;
    if (blocked > probes) return false;
    double taken = blocked - 1;
    for (int halving = 1; halving <= 10; halving++) {
        double half = 1.0 / (1 << halving);
        if (!mfx_forbids(surface, along(start, stride, taken + half))) taken += half;
    }
    mfx_vec point = along(start, stride, taken), normal = open_side(surface, point, 2);
    /* Against a wall thinner than the ring of probes, the sides cancel out: look closer. */
    if (length(normal) < 5 || dot(normal, stride) > -MFX_TINY)
        normal = open_side(surface, point, 0.25);
    normal = unit(dot(normal, stride) < 0 ? normal : times(stride, -1));
    double share = mfx_max(taken - MFX_SKIN / mfx_max(length(stride), MFX_TINY), 0) / probes;
    *touch = (mfx_touch){share, along(point, normal, MFX_SKIN), normal, 0};
    return true;
}

/* An edge is no wall to what starts on it and moves in, or where members overlap. */
static bool is_wall(const mfx_surface *surface, mfx_touch touch, double clearance) {
    bool overlaps = surface->outline->has_inner_edges;
    if (touch.along > 1e-4 - clearance && !overlaps) return true;
    mfx_vec edge = along(touch.point, touch.normal, -clearance);
    if (mfx_forbids(surface, along(edge, touch.normal, -MFX_SKIN))) return true;
    return overlaps && touch.along > 0 && look_around(surface, edge, 0.25);
}

typedef struct earliest {
    const mfx_surface *surface;
    double clearance;
    mfx_touch touch;
} earliest;

static void keep_earliest(void *context, mfx_touch touch) {
    earliest *first = context;
    if (touch.along <= first->touch.along &&
        (!first->surface->is_container || is_wall(first->surface, touch, first->clearance)))
        first->touch = touch;
}

bool mfx_first_touch(const mfx_surface *surface, mfx_vec start, mfx_vec end, double clearance,
                     mfx_touch *touch) {
    if (!surface->outline) return probe(surface, start, end, touch);
    earliest first = {surface, clearance, {.along = MFX_INFINITY}};
    mfx_sweep disc = {start, sub(end, start), clearance, keep_earliest, &first};
    if (surface->level)
        mfx_level_touches(surface->level, &disc);
    else
        mfx_outline_touches(surface->outline, &disc);
    *touch = first.touch;
    if (touch->along < MFX_INFINITY) return true;
    /* Right at a corner between two members, a path can slip past the edges of both. */
    if (!surface->is_container || !surface->outline->has_inner_edges ||
        !mfx_way_out(surface, end, clearance, touch))
        return false;
    touch->along = 0;
    return true;
}

bool mfx_way_out(const mfx_surface *surface, mfx_vec point, double clearance, mfx_touch *touch) {
    if (!surface->outline || !mfx_forbids(surface, point)) return false;
    mfx_vec edge = surface->level ? mfx_level_nearest(surface->level, point)
                                  : mfx_outline_nearest(surface->outline, point);
    double depth = length(sub(point, edge));
    mfx_vec normal = unit(sub(edge, point));
    /* From the very edge, or from beyond a sharp corner, the straight way does not lead out. */
    if (depth < 1e-4 || mfx_forbids(surface, along(edge, normal, MFX_SKIN)))
        normal = unit(open_side(surface, edge, MFX_SKIN));
    *touch = (mfx_touch){-depth, along(edge, normal, clearance), normal, 0};
    if (!mfx_forbids(surface, touch->point)) return true;
    /* The nearest edge is buried in another member of a union. The first edge on the way back from
     * the open is not. */
    mfx_touch back;
    if (surface->is_container ||
        !mfx_first_touch(surface, open_spot(surface, point), point, MFX_SKIN, &back))
        return false;
    touch->point = back.point;
    touch->normal = back.normal;
    return !mfx_forbids(surface, back.point);
}
