/* Bouncing off a surface. engine/zones/collision.py explains the method. */
#ifndef MFX_COLLISION_H
#define MFX_COLLISION_H

#include "surface.h"

/* One particle's step, under constant acceleration. */
typedef struct mfx_flight {
    mfx_vec start, end;
    mfx_vec before, after; /* the velocity at the start, and at the end */
    double time;
    double clearance; /* how near the surface its center may come */
} mfx_flight;

typedef struct mfx_impact {
    mfx_vec point, normal;
    mfx_vec rebound; /* the velocity just after */
    double ago;      /* the seconds from then to the end of the step */
    mfx_vec arrival; /* the velocity just before */
} mfx_impact;

typedef struct mfx_material {
    double bounce, friction;
    double log_slip;  /* the logarithm of the share of motion along a wall that a touch keeps */
    bool every_touch; /* resting counts as an impact too */
} mfx_material;

typedef struct mfx_collision {
    bool touched; /* the flight changed */
    bool struck;  /* as opposed to resting or sliding */
    mfx_impact impact;
    double slip; /* the share of its spin that friction left */
} mfx_collision;

/* Bounces the flight off the surface, in place. */
mfx_collision mfx_collide(const mfx_surface *, const mfx_material *, mfx_flight *);

#endif
