/* A beam's shape, which is drawn, and along which particles are born. */
#ifndef MFX_BEAM_H
#define MFX_BEAM_H

#include "frame.h"

#define MFX_MOST_BEAM_SEGMENTS 128

typedef struct mfx_beam {
    int32_t segments;
    double jag, sag, strikes, length;
    uint32_t salt;
    int32_t strikes_in_a_loop; /* or 0, if they never start over */
} mfx_beam;

/* One of the shapes that a beam takes. */
typedef struct mfx_strike {
    int32_t segments;
    mfx_vec start, way; /* `way` leads to the end */
    double jag, sag;
    uint32_t key; /* the source of its chance */
} mfx_strike;

void mfx_read_beam(mfx_reader *, mfx_beam *);
/* The present shape, for a layer with this pose. */
mfx_strike mfx_strike_of(const mfx_beam *, const mfx_copy_state *, mfx_pose layer);
/* Where one segment meets the next: 0 is the start, and `segments` the end. */
mfx_vec mfx_knot(const mfx_strike *, int32_t number);

#endif
