/* Where a layer is in the world, and conversion to and from its coordinates. */
#ifndef MFX_FRAME_H
#define MFX_FRAME_H

#include "reader.h"

/* A pose, made ready for particles. */
typedef struct mfx_frame {
    mfx_vecf origin, way; /* `way` is the direction of `rotation` */
    float rotation, scale, mirror;
    bool is_upright; /* it neither rotates, scales nor mirrors */
} mfx_frame;

#define MFX_WORLD ((mfx_frame){{0, 0}, {1, 0}, 0, 1, 1, true})

/* A velocity or an offset, from the layer's coordinates to the world's. */
static inline mfx_vecf world_vector(mfx_frame frame, mfx_vecf local) {
    return turnedf(vecf(local.x * frame.scale * frame.mirror, local.y * frame.scale), frame.way);
}

static inline mfx_vecf local_vector(mfx_frame frame, mfx_vecf world) {
    mfx_vecf local = turnedf(world, vecf(frame.way.x, -frame.way.y));
    return vecf(local.x / frame.scale * frame.mirror, local.y / frame.scale);
}

static inline mfx_vecf to_world(mfx_frame frame, mfx_vecf local) {
    return addf(world_vector(frame, local), frame.origin);
}

static inline mfx_vecf to_local(mfx_frame frame, mfx_vecf world) {
    return local_vector(frame, subf(world, frame.origin));
}

static inline bool same_pose(mfx_pose a, mfx_pose b) {
    return a.x == b.x && a.y == b.y && a.rotation == b.rotation && a.scale == b.scale &&
           a.mirror == b.mirror;
}

mfx_frame mfx_frame_of(mfx_pose);
/* a + (b - a) * amount */
mfx_pose mfx_pose_between(mfx_pose a, mfx_pose b, double amount);
/* The turn, scale and mirror that take one pose to another, with the move of the origin. */
mfx_pose mfx_change_between(mfx_pose from, mfx_pose to);

typedef struct mfx_tween mfx_tween;

/* A layer's place within its copy. */
typedef struct mfx_layer_place {
    mfx_vec offset;
    mfx_tween *tweens;
    int32_t tween_count;
} mfx_layer_place;

void mfx_read_layer_place(mfx_reader *, mfx_layer_place *);
/* The layer's pose, given its copy's and the phase of its cycle in steps. */
mfx_pose mfx_within(const mfx_layer_place *, mfx_pose copy, double phase);

#endif
