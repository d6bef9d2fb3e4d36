/* The lines that strips follow: a particle's recent path, or a beam and its branches. */
#include "drawing.h"
#include "pool.h"

static void trace_path(const mfx_run *run, const mfx_strip *strip, int32_t i, mfx_vecf head,
                       mfx_line *line) {
    const mfx_trails *trails = run->trails;
    const mfx_view *view = run->view;
    int32_t points = strip->path.points;
    float steps_back = view->lag * view->steps;
    /* Such a head is drawn where its copy is now, which is after the last step. */
    if (strip->path.stays_behind && view->lag) steps_back -= view->steps;
    float now = mfx_maxf(run->particles->column[MFX_AGE][i] - steps_back, 0);
    float oldest = mfx_maxf(now - trails->ages[(points - 1) * trails->ages_stride + i], 0);
    float span = mfx_maxf(mfx_minf(oldest, strip->path.steps), MFX_TINYF), back = 0;
    mfx_vecf last = line->point[0] = head, traveled = {0, 0};
    line->progress[0] = 0;
    line->count = points + 1;
    for (int32_t k = 0; k < points; k++) {
        mfx_vecf point = vecf(trails->path[k * trails->path_stride + i],
                              trails->path[(points + k) * trails->path_stride + i]);
        if (!strip->path.stays_behind) point = carried(view, point);
        float earlier = mfx_maxf(now - trails->ages[k * trails->ages_stride + i], 0);
        /* Each segment is cut where the ribbon ends, so that the tail slides instead of jumping. */
        float kept = clampf((span - back) / mfx_maxf(earlier - back, MFX_TINYF), 0, 1);
        line->segment[k] = timesf(subf(point, last), kept);
        traveled = addf(traveled, line->segment[k]);
        line->point[k + 1] = addf(head, traveled);
        line->progress[k + 1] = clampf(earlier / span, 0, 1);
        last = point;
        back = earlier;
    }
}

/* Writes the curve's direction at each end of segment `k`, at that segment's length. */
static void end_slopes(const mfx_line *line, int32_t k, mfx_vecf *slope) {
    mfx_vecf own = line->segment[k], way = unitf(own), none = {0, 0};
    mfx_vecf others[2] = {k ? line->segment[k - 1] : none,
                          k + 2 < line->count ? line->segment[k + 1] : none};
    bool has_other[2];
    for (int end = 0; end < 2; end++) {
        has_other[end] = lengthf(others[end]) > MFX_SHORTEST_SEGMENT;
        mfx_vecf sum = addf(way, unitf(others[end])); /* short where the line doubles back */
        slope[end] = timesf(sum, lengthf(own) / mfx_maxf(lengthf(sum), 1));
    }
    /* A free end bends as much as the other does, so that a swing stays round to its tip. */
    for (int end = 0; end < 2; end++) {
        mfx_vecf other = has_other[!end] ? slope[!end] : own;
        if (!has_other[end]) slope[end] = subf(timesf(way, 2 * dotf(other, way)), other);
    }
}

/* Joins the points by curves of several pieces each. */
static void round_off(const mfx_line *line, int32_t pieces, mfx_line *curve) {
    curve->count = (line->count - 1) * pieces + 1;
    curve->point[0] = line->point[0];
    curve->progress[0] = line->progress[0];
    for (int32_t k = 0, at = 0; k + 1 < line->count; k++) {
        mfx_vecf slope[2], last = {0, 0};
        end_slopes(line, k, slope);
        for (int32_t piece = 1; piece <= pieces; piece++, at++) {
            float t = (float)piece / (float)pieces, u = 1 - t;
            mfx_vecf offset = addf(timesf(line->segment[k], t * t * (3 - 2 * t)),
                                   timesf(subf(timesf(slope[0], u), timesf(slope[1], t)), t * u));
            curve->segment[at] = subf(offset, last);
            curve->point[at + 1] = addf(line->point[k], offset);
            curve->progress[at + 1] = line->progress[k] * u + line->progress[k + 1] * t;
            last = offset;
        }
    }
}

/* The line's points to spare, if any, lie on the strike's end. */
static void trace_strike(const mfx_strike *strike, float from, float to, mfx_line *line) {
    mfx_vec last = strike->start;
    for (int32_t k = 0; k < line->count; k++) {
        int32_t number = k < strike->segments ? k : strike->segments;
        mfx_vec knot = mfx_knot(strike, number);
        line->point[k] = narrow(knot);
        line->progress[k] =
            mfx_minf(from + (to - from) * (float)number / (float)strike->segments, 1);
        if (k) line->segment[k - 1] = narrow(sub(knot, last));
        last = knot;
    }
}

/* A branch leaves from a knot, to the left and the right in turn. */
static void trace_branch(const mfx_strike *trunk, const mfx_strip *strip, int32_t number,
                         mfx_line *line) {
    uint32_t key = id_at(~trunk->key, (uint32_t)number);
    int32_t root = (int32_t)(uniform(key, 0x2C1B3C6Du, 0.15, 0.75) * (float)trunk->segments + 0.5f);
    float share = uniform(key, 0x297A2D39u, 0.5, 1) * strip->branch_length;
    float angle = uniform(key, 0x1B873593u, 20, 50) * ((trunk->key + number) & 1 ? 1.0f : -1.0f);
    mfx_vec way = times(turned(trunk->way, direction(angle)), share);
    /* Its segments are a little shorter than the trunk's. */
    int32_t segments =
        (int32_t)mfx_minf((float)trunk->segments * share + 2, (float)trunk->segments);
    mfx_strike branch = {segments, mfx_knot(trunk, root), way, trunk->jag * share, 0, key};
    float from = (float)root / (float)trunk->segments;
    trace_strike(&branch, from, from + share, line);
}

void mfx_trace(const mfx_run *run, const mfx_strip *strip, int32_t i, mfx_vecf head, int32_t number,
               mfx_line *line) {
    if (strip->is_beam) {
        mfx_strike strike = mfx_strike_of(&strip->beam, run->view->state, run->view->pose);
        line->count = strip->points;
        if (number)
            trace_branch(&strike, strip, number, line);
        else
            trace_strike(&strike, 0, 1, line);
    } else if (strip->path.pieces > 1) {
        mfx_line recorded;
        trace_path(run, strip, i, head, &recorded);
        round_off(&recorded, strip->path.pieces, line);
    } else {
        trace_path(run, strip, i, head, line);
    }
}
