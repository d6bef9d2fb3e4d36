#include "outline.h"

/* A disc that was just placed against an edge does not touch it again by rounding. */
#define SLACK 1e-6

static mfx_box segment_box(const void *segments, int32_t index) {
    const mfx_segment *segment = (const mfx_segment *)segments + index;
    mfx_vec a = segment->start, b = segment->end;
    return (mfx_box){vec(mfx_min(a.x, b.x), mfx_min(a.y, b.y)),
                     vec(mfx_max(a.x, b.x), mfx_max(a.y, b.y))};
}

const mfx_outline *mfx_read_outline(mfx_reader *in) {
    mfx_outline *outline = mfx_allocate(in, 1, sizeof *outline);
    if (!outline) return NULL;
    outline->has_inner_edges = mfx_read_flag(in);
    outline->bounds.low = mfx_read_vec(in);
    outline->bounds.high = mfx_read_vec(in);
    int32_t count = outline->segment_count = mfx_read_count(in, 1 << 24);
    outline->segments = mfx_read_array(in, count, sizeof(mfx_segment));
    outline->arc_count = mfx_read_count(in, 1 << 24);
    outline->arcs = mfx_read_array(in, outline->arc_count, sizeof(mfx_arc));
    void *memory = count ? mfx_allocate(in, mfx_boxtree_size(count), 1) : NULL;
    if (memory) mfx_boxtree_build(&outline->tree, memory, count, segment_box, outline->segments);
    return outline;
}

static mfx_vec project(const mfx_segment *segment, mfx_vec point) {
    double place = dot(sub(point, segment->start), segment->tangent);
    return along(segment->start, segment->tangent, clamp(place, 0, segment->length));
}

static double squared_distance(const void *segments, int32_t index, mfx_vec point) {
    mfx_vec gap = sub(project((const mfx_segment *)segments + index, point), point);
    return dot(gap, gap);
}

mfx_vec mfx_outline_nearest(const mfx_outline *outline, mfx_vec point) {
    mfx_vec best = {0, 0};
    double least = MFX_INFINITY;
    int32_t edge = outline->segment_count ? mfx_nearest_item(&outline->tree, point, least,
                                                             squared_distance, outline->segments)
                                          : -1;
    if (edge >= 0) {
        best = project(&outline->segments[edge], point);
        least = length(sub(point, best));
    }
    for (int32_t index = 0; index < outline->arc_count; index++) {
        /* Beyond an arc's ends any spot will do, since an outline has segments there. */
        const mfx_arc *arc = &outline->arcs[index];
        mfx_vec offset = sub(point, arc->center);
        double angle = within_arc(offset, arc->start, arc->sweep) ? heading(offset) : arc->start;
        mfx_vec spot = along(arc->center, direction(angle), arc->radius);
        if (length(sub(point, spot)) < least) {
            best = spot;
            least = length(sub(point, spot));
        }
    }
    return best;
}

/* The root in the formula for where a line meets a circle, or 0 if it misses. */
static double root(mfx_vec offset, mfx_vec path, double radius) {
    double aside = cross(offset, path);
    return mfx_sqrt(mfx_max(dot(path, path) * (radius * radius) - aside * aside, 0));
}

/* A point that runs into a circle at the origin. */
static bool touch_circle(mfx_vec offset, mfx_vec path, double radius, mfx_touch *touch) {
    double squared = mfx_max(dot(path, path), MFX_TINY), outward = dot(offset, path);
    mfx_vec closest = along(offset, path, outward < 0 ? mfx_min(-outward / squared, 1) : 1);
    if (!(length(closest) < radius - SLACK)) return false;
    double height = length(offset) - radius;
    double share = clamp((-outward - root(offset, path, radius)) / squared, 0, 1);
    mfx_vec spot = along(offset, path, share);
    mfx_vec normal = unit(length(spot) > MFX_TINY ? spot : vec(0, -1));
    *touch = (mfx_touch){share + mfx_min(height, 0), times(normal, radius), normal, 0};
    return true;
}

/* A point that runs out of a circle at the origin. */
static bool touch_hollow(mfx_vec offset, mfx_vec path, double radius, bool is_outside,
                         mfx_touch *touch) {
    if (!(length(add(offset, path)) > radius + SLACK)) return false;
    double reach = root(offset, path, radius);
    double share = (reach - dot(offset, path)) / mfx_max(dot(path, path), MFX_TINY);
    bool passes = reach > 0 && share > 0;
    if (!passes) share = mfx_min(radius - length(offset), 0);
    mfx_vec spot = along(offset, path, clamp(share, 0, 1));
    mfx_vec outward = unit(length(spot) > MFX_TINY ? spot : path);
    *touch = (mfx_touch){share, times(outward, radius), times(outward, -1), radius};
    return share <= 1 && (passes || !is_outside);
}

static void report_on_arc(const mfx_arc *arc, const mfx_sweep *disc, mfx_touch touch) {
    mfx_vec spot = along(sub(disc->origin, arc->center), disc->path, mfx_max(touch.along, 0));
    touch.point = add(touch.point, arc->center);
    if (within_arc(spot, arc->start, arc->sweep)) disc->found(disc->context, touch);
}

static void touch_arc(const mfx_arc *arc, const mfx_sweep *disc) {
    mfx_vec offset = sub(disc->origin, arc->center);
    bool is_outside = length(offset) >= arc->radius;
    mfx_touch touch;
    if (is_outside && touch_circle(offset, disc->path, arc->radius + disc->radius, &touch))
        report_on_arc(arc, disc, touch);
    if (touch_hollow(offset, disc->path, mfx_max(arc->radius - disc->radius, 0), is_outside,
                     &touch))
        report_on_arc(arc, disc, touch);
}

void mfx_segment_touches(const mfx_segment *segment, const mfx_sweep *disc) {
    mfx_vec tangent = segment->tangent, path = disc->path;
    mfx_vec offset = sub(disc->origin, segment->start);
    double side = cross(tangent, offset);
    mfx_vec normal =
        times(clockwise(tangent), mfx_copysign(1, side - cross(tangent, path) * 1e-12));
    double height = mfx_abs(side) - disc->radius, drop = -dot(path, normal);
    double share = clamp(height / mfx_max(drop, MFX_TINY), 0, 1);
    double place = dot(along(offset, path, share), tangent);
    if (place >= 0 && place <= segment->length && height - drop < -SLACK) {
        mfx_vec point = along(along(segment->start, tangent, place), normal, disc->radius);
        disc->found(disc->context, (mfx_touch){share + mfx_min(height, 0), point, normal, 0});
        return;
    }
    double reach = length(path) + disc->radius;
    if (place >= reach && place <= segment->length - reach) return;
    mfx_vec corners[2] = {segment->start, segment->end};
    for (int k = 0; k < 2; k++) {
        mfx_touch touch;
        if (!touch_circle(sub(disc->origin, corners[k]), path, disc->radius, &touch)) continue;
        touch.point = add(touch.point, corners[k]);
        disc->found(disc->context, touch);
    }
}

static bool is_swept(const mfx_box *box, const mfx_sweep *disc) {
    mfx_vec half = times(sub(box->high, box->low), 0.5), path = disc->path;
    mfx_vec gap = sub(times(add(box->high, box->low), 0.5), along(disc->origin, path, 0.5));
    mfx_vec size = vec(mfx_abs(path.x), mfx_abs(path.y));
    return mfx_abs(gap.x) <= half.x + (size.x / 2 + disc->radius) &&
           mfx_abs(gap.y) <= half.y + (size.y / 2 + disc->radius) &&
           mfx_abs(cross(path, gap)) <=
               size.y * (half.x + disc->radius) + size.x * (half.y + disc->radius);
}

void mfx_outline_touches(const mfx_outline *outline, const mfx_sweep *disc) {
    for (int32_t index = 0; index < outline->arc_count; index++)
        touch_arc(&outline->arcs[index], disc);
    if (!outline->segment_count) return;
    mfx_search search;
    start_search(&search, &outline->tree);
    for (const mfx_box *box; (box = next_box(&search));) {
        int32_t edge = is_swept(box, disc) ? open_box(&search) : -1;
        if (edge >= 0) mfx_segment_touches(&outline->segments[edge], disc);
    }
}
