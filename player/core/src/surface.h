/* A zone as an obstacle: where moving particles touch it. */
#ifndef MFX_SURFACE_H
#define MFX_SURFACE_H

#include "zones.h"

/* The gap left at a surface, so that rounding cannot put a particle on its far side. */
#define MFX_SKIN 0.01
#define MFX_COMPASS_POINTS 24

/* A solid keeps particles out, and a container keeps them in. */
typedef struct mfx_surface {
    const mfx_zone *zone;
    const mfx_level *level;     /* in place of a zone, and of its outline's edges */
    const mfx_outline *outline; /* without one, the edge is found by probing the zone */
    bool is_container, is_box;
    mfx_box box;    /* the upright rectangle or line that the zone is, if it is one */
    mfx_vec middle; /* with `room`, a circle in a container that no edge enters */
    double room;
    mfx_vec compass[MFX_COMPASS_POINTS];
} mfx_surface;

void mfx_read_surface(mfx_reader *, mfx_surface *);
void mfx_set_compass(mfx_surface *);
bool mfx_surface_contains(const mfx_surface *, mfx_vec point);
bool mfx_forbids(const mfx_surface *, mfx_vec point);
/* Where a path first brings a disc of radius `clearance` against the surface, if it does. */
bool mfx_first_touch(const mfx_surface *, mfx_vec start, mfx_vec end, double clearance,
                     mfx_touch *);
/* The nearest free spot, if the point is on the wrong side of the surface. */
bool mfx_way_out(const mfx_surface *, mfx_vec point, double clearance, mfx_touch *);

/* A quick test that is true of every particle that may have touched, and of some more. */
static inline bool is_near(const mfx_surface *surface, mfx_vec start, mfx_vec end, double reach) {
    if (!surface->outline) return true;
    if (surface->is_container) {
        double safe = mfx_max(surface->room - reach, 0);
        safe *= safe * 0.999;
        start = sub(start, surface->middle);
        end = sub(end, surface->middle);
        return dot(start, start) >= safe || dot(end, end) >= safe;
    }
    mfx_box bounds = surface->outline->bounds;
    return mfx_max(start.y, end.y) >= bounds.low.y - reach &&
           mfx_min(start.y, end.y) <= bounds.high.y + reach &&
           mfx_max(start.x, end.x) >= bounds.low.x - reach &&
           mfx_min(start.x, end.x) <= bounds.high.x + reach;
}

#endif
