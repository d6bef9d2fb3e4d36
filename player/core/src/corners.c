/* Widens a line into a strip whose turns are clean. */
#include "drawing.h"

/* The cosine of a turn so sharp that the strip is folded back, as paper is, instead of bent. */
#define DOUBLING_BACK (-0.96f)
/* The cosine of half the sharpest turn at which a corner keeps the strip's full width. */
#define MITER_LIMIT 0.5f
/* In half widths: how far along the line from a turn its inner edge may cross itself. */
#define REACH 8

/* One edge of a strip. */
typedef struct edge {
    mfx_strips strip;
    float sign; /* of `side` */
    const mfx_line *line;
    const mfx_vecf *ways;
    int32_t first, last; /* its ends, which stay put */
} edge;

typedef struct turn {
    int32_t corner;           /* its sharpest point */
    int32_t earliest, latest; /* the segments that belong to it */
    float sign;               /* 1 if it is clockwise, and otherwise -1 */
} turn;

int32_t mfx_tail_of(const mfx_line *line) {
    int32_t tail = line->count - 1;
    while (tail && lengthf(line->segment[tail - 1]) <= MFX_SHORTEST_SEGMENT) tail--;
    return tail;
}

/* Writes each segment's direction. One with no length takes its neighbor's. */
static void find_ways(const mfx_line *line, mfx_vecf *ways) {
    mfx_vecf way = {0, 0};
    for (int32_t k = line->count - 2; k >= 0; k--)
        if (lengthf(line->segment[k]) > MFX_SHORTEST_SEGMENT) way = line->segment[k];
    way = unitf(way);
    for (int32_t k = 0; k + 1 < line->count; k++) {
        if (lengthf(line->segment[k]) > MFX_SHORTEST_SEGMENT) way = unitf(line->segment[k]);
        ways[k] = way;
    }
}

/* From a point to one edge, for a half width of 1. It is longer at a turn, to keep the width. */
static mfx_vecf miter(mfx_vecf before, mfx_vecf after) {
    mfx_vecf tangent = unitf(addf(before, after));
    return timesf(clockwisef(tangent), 1 / mfx_maxf(dotf(tangent, before), MITER_LIMIT));
}

static float crossf(mfx_vecf a, mfx_vecf b) { return a.x * b.y - a.y * b.x; }

static mfx_vecf point_of(const edge *of, int32_t k) {
    return addf(of->strip.center[k], timesf(of->strip.side[k], of->sign));
}

/* Moves a point of one edge, and leaves the other edge where it is. */
static void move_point(const edge *of, int32_t k, mfx_vecf place) {
    mfx_vecf half = timesf(subf(place, point_of(of, k)), 0.5f);
    of->strip.center[k] = addf(of->strip.center[k], half);
    of->strip.side[k] = addf(of->strip.side[k], timesf(half, of->sign));
}

/* Whether the edge's segment `k` crosses the one from `start` to `end`, and if so, where. */
static bool crosses(const edge *of, int32_t k, mfx_vecf start, mfx_vecf end, mfx_vecf *place) {
    mfx_vecf way = subf(end, start), gap = subf(point_of(of, k), start);
    mfx_vecf own_way = subf(point_of(of, k + 1), point_of(of, k));
    float area = crossf(way, own_way);
    float share = crossf(gap, own_way) / area, own_share = crossf(gap, way) / area;
    if (!(share >= 0 && share <= 1 && own_share >= 0 && own_share <= 1)) return false;
    *place = addf(start, timesf(way, share));
    return true;
}

/* The last segment, from a corner's backward (-1) or forward (1), that belongs to its turn: one
 * that is within reach, with no turn the other way in between. */
static int32_t end_of_turn(const edge *of, int32_t corner, int32_t step, float sign) {
    int32_t k = step < 0 ? corner - 1 : corner;
    float left = REACH * lengthf(of->strip.side[corner]);
    for (; k + step >= of->first && k + step < of->last; k += step) {
        left -= lengthf(of->line->segment[k]);
        float sine = crossf(of->ways[k], of->ways[k + step]) * (float)step * sign;
        if (left < 0 || sine < -0.5f) break;
    }
    return k;
}

/* Cuts off the loop that the edge makes inside a turn, by gathering its points where the edge
 * crosses itself. Returns the last of them, or -1 if there is no such loop. */
static int32_t cut_loop(const edge *of, turn at) {
    for (int32_t before = at.earliest; before < at.corner; before++) {
        for (int32_t after = at.latest; after >= at.corner && after > before + 1; after--) {
            mfx_vecf place;
            /* After more than half a turn, it is the line itself that loops. */
            if (crossf(of->ways[before], of->ways[after]) * at.sign <= 0) continue;
            if (!crosses(of, after, point_of(of, before), point_of(of, before + 1), &place))
                continue;
            for (int32_t k = before + 1; k <= after; k++) move_point(of, k, place);
            return after;
        }
    }
    return -1;
}

/* The same for a turn so near an end that the edge leaves through that. `step` leads away from the
 * end. Its neighbor is laid on the part of the end that sticks out. */
static int32_t cut_at_end(const edge *of, turn at, int32_t end, int32_t step) {
    int32_t own = step > 0 ? at.earliest : at.latest + 1, next = end + step;
    if (own != end || next == at.corner) return -1;
    mfx_vecf place, outer = subf(of->strip.center[end], timesf(of->strip.side[end], of->sign));
    for (int32_t k = step > 0 ? at.latest : at.earliest; (k >= at.corner) == (step > 0);
         k -= step) {
        if (!crosses(of, k, outer, point_of(of, end), &place)) continue;
        of->strip.center[next] = of->strip.center[end];
        of->strip.side[next] = of->strip.side[end];
        int32_t from = step > 0 ? next : k + 1, to = step > 0 ? k : next;
        for (int32_t each = from; each <= to; each++) move_point(of, each, place);
        return to;
    }
    return -1;
}

static turn turn_at(const edge *of, int32_t corner) {
    float sign = crossf(of->ways[corner - 1], of->ways[corner]) < 0 ? -1.0f : 1.0f;
    return (turn){corner, end_of_turn(of, corner, -1, sign), end_of_turn(of, corner, 1, sign),
                  sign};
}

/* Moves a point to `place`, if it lies behind that along `way`, and says whether it did. */
static bool gather(const edge *of, int32_t k, mfx_vecf place, mfx_vecf way) {
    if (!(dotf(subf(place, point_of(of, k)), way) > MFX_SHORTEST_SEGMENT)) return false;
    move_point(of, k, place);
    return true;
}

/* Gathers at a corner the points that run backward from it. Returns the last of them. */
static int32_t gather_at(const edge *of, int32_t corner) {
    mfx_vecf place = point_of(of, corner);
    int32_t before = corner - 1, after = corner + 1;
    while (before > of->first && gather(of, before, place, timesf(of->ways[before], -1))) before--;
    while (after < of->last && gather(of, after, place, of->ways[after - 1])) after++;
    return after - 1;
}

/* The cosine of the turn at a point. */
static float straightness(const edge *of, int32_t k) {
    return k > of->first && k < of->last ? dotf(of->ways[k - 1], of->ways[k]) : 1;
}

/* Inside a tight turn an edge runs backward, and the strip would cover itself. There the edge's
 * points are gathered in one place, so that the strip fans around it. */
static void unfold(const edge *of) {
    for (int32_t k = of->first; k < of->last; k++) {
        float here = straightness(of, k), next = straightness(of, k + 1);
        if (mfx_minf(here, next) > 0.9999f) continue;
        mfx_vecf forward = subf(point_of(of, k + 1), point_of(of, k));
        bool runs_backward = dotf(forward, of->ways[k]) < -MFX_SHORTEST_SEGMENT;
        bool ends_inside_a_sharp_corner = next < 2 * MITER_LIMIT * MITER_LIMIT - 1 &&
                                          dotf(of->strip.side[k + 1], of->ways[k]) * of->sign < 0;
        if (!runs_backward && !ends_inside_a_sharp_corner) continue;
        turn at = turn_at(of, next < here - 1e-3f || k == of->first ? k + 1 : k);
        int32_t done = cut_loop(of, at);
        if (done < 0) done = cut_at_end(of, at, of->first, 1);
        if (done < 0) done = cut_at_end(of, at, of->last, -1);
        if (done < 0 && runs_backward) done = gather_at(of, at.corner);
        if (done - 1 > k) k = done - 1;
    }
}

void mfx_widen(const mfx_line *line, const float *half_width, mfx_strips out) {
    mfx_vecf ways[MFX_MOST_STRIP_POINTS];
    find_ways(line, ways);
    int32_t tail = mfx_tail_of(line), first = 0;
    float face = 1; /* -1 once it has been folded over */
    for (int32_t k = 0; k < line->count; k++) {
        out.center[k] = line->point[k];
        out.side[k] = vecf(0, 0);
        if (k > tail) continue;
        mfx_vecf before = ways[k ? k - 1 : 0], after = k < tail ? ways[k] : before;
        bool folds = dotf(before, after) < DOUBLING_BACK;
        out.side[k] =
            timesf(miter(before, folds ? timesf(after, -1) : after), half_width[k] * face);
        if (!folds && k < tail) continue;
        unfold(&(edge){out, 1, line, ways, first, k});
        unfold(&(edge){out, -1, line, ways, first, k});
        first = k;
        face = -face;
    }
}
