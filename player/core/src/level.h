/* A world's level: tiles, or any number of zones. Only what is near a path is looked at. */
#ifndef MFX_LEVEL_H
#define MFX_LEVEL_H

#include "surface.h"

struct mfx_level {
    mfx_surface surface;
    mfx_outline extent; /* it has bounds, and no edges of its own */
    /* Tiles */
    const unsigned char *cells;
    int32_t columns, rows;
    double size;
    mfx_vec corner;
    /* Zones */
    const mfx_zone **zones;
    const mfx_outline **outlines;
    int32_t zone_count;
    mfx_boxtree tree;
};

bool mfx_level_encloses(const mfx_level *, mfx_vec point);
/* For a point in the solids: a close spot on their edge, or else the point itself. */
mfx_vec mfx_level_nearest(const mfx_level *, mfx_vec point);
void mfx_level_touches(const mfx_level *, const mfx_sweep *);

#endif
