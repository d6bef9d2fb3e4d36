#include "frame.h"

#define LEAST_SCALE 1e-3
enum { CHANNELS = 4 }; /* x, y, rotation and scale */

struct mfx_tween {
    double time, duration;
    double start[CHANNELS], target[CHANNELS]; /* a target of NaN leaves that channel alone */
    const mfx_vec *easing;                    /* straight lines from x = 0 to x = 1 */
    int32_t points;
};

mfx_frame mfx_frame_of(mfx_pose pose) {
    mfx_frame frame = MFX_WORLD;
    frame.origin = narrow(vec(pose.x, pose.y));
    frame.is_upright = pose.rotation == 0 && pose.scale == 1 && pose.mirror == 1;
    if (!frame.is_upright) {
        frame.rotation = (float)pose.rotation;
        frame.way = directionf(frame.rotation);
        frame.scale = (float)pose.scale;
        frame.mirror = (float)pose.mirror;
    }
    return frame;
}

mfx_pose mfx_pose_between(mfx_pose a, mfx_pose b, double amount) {
    return (mfx_pose){
        a.x + (b.x - a.x) * amount,
        a.y + (b.y - a.y) * amount,
        a.rotation + (b.rotation - a.rotation) * amount,
        a.scale + (b.scale - a.scale) * amount,
        a.mirror + (b.mirror - a.mirror) * amount,
    };
}

mfx_pose mfx_change_between(mfx_pose from, mfx_pose to) {
    double mirror = to.mirror * from.mirror;
    return (mfx_pose){to.x - from.x, to.y - from.y, to.rotation - mirror * from.rotation,
                      to.scale / from.scale, mirror};
}

static double ease(const mfx_tween *tween, double t) {
    const mfx_vec *points = tween->easing;
    int32_t low = 0, high = tween->points - 1;
    if (t >= points[high].x) return points[high].y;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (points[middle].x <= t)
            low = middle;
        else
            high = middle;
    }
    mfx_vec a = points[low], b = points[high];
    return a.y + (b.y - a.y) * clamp((t - a.x) / (b.x - a.x), 0, 1);
}

/* The channels at a time in the cycle, from the first `count` tweens. A later one takes over. */
static void tweened(const mfx_layer_place *place, int32_t count, double time, double *channels) {
    channels[0] = place->offset.x;
    channels[1] = place->offset.y;
    channels[2] = 0;
    channels[3] = 1;
    for (int32_t index = 0; index < count; index++) {
        const mfx_tween *tween = &place->tweens[index];
        if (time < tween->time - 1e-9) break;
        double amount = ease(tween, tween->duration ? (time - tween->time) / tween->duration : 1);
        for (int channel = 0; channel < CHANNELS; channel++) {
            double start = tween->start[channel], target = tween->target[channel];
            if (!__builtin_isnan(target)) channels[channel] = start + (target - start) * amount;
        }
    }
}

void mfx_read_layer_place(mfx_reader *in, mfx_layer_place *place) {
    place->offset = mfx_read_vec(in);
    place->tween_count = mfx_read_count(in, 64);
    place->tweens = mfx_allocate(in, place->tween_count, sizeof *place->tweens);
    for (int32_t index = 0; place->tweens && index < place->tween_count; index++) {
        mfx_tween *tween = &place->tweens[index];
        tween->time = mfx_read_number(in);
        tween->duration = mfx_read_number(in);
        for (int channel = 0; channel < CHANNELS; channel++)
            tween->target[channel] = mfx_read_number(in);
        tween->points = mfx_read_count(in, INT32_MAX);
        tween->easing = mfx_read_shared(in, tween->points, sizeof(mfx_vec));
        if (!mfx_require(in, tween->points >= 2)) return;
        tweened(place, index, tween->time, tween->start);
    }
}

mfx_pose mfx_within(const mfx_layer_place *place, mfx_pose copy, double phase) {
    if (!place->offset.x && !place->offset.y && !place->tween_count) return copy;
    double inner[CHANNELS];
    tweened(place, place->tween_count, phase * MFX_STEP, inner);
    mfx_vec offset = vec(inner[0] * copy.scale * copy.mirror, inner[1] * copy.scale);
    if (copy.rotation) offset = turned(offset, direction(copy.rotation));
    return (mfx_pose){copy.x + offset.x, copy.y + offset.y, copy.rotation + inner[2] * copy.mirror,
                      mfx_max(copy.scale * inner[3], LEAST_SCALE), copy.mirror};
}
