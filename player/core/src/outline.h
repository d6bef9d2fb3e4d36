/* The edge of a zone, as straight segments and circular arcs. */
#ifndef MFX_OUTLINE_H
#define MFX_OUTLINE_H

#include "boxtree.h"
#include "reader.h"

/* A disc that meets a surface, with the flat wall that stands in for the surface there. */
typedef struct mfx_touch {
    double along;  /* how far along its path. One that overlaps from the start gives -depth */
    mfx_vec point; /* where its center is when it just touches */
    mfx_vec normal;
    double hollow; /* the radius of the bowl that its center is in, or 0 */
} mfx_touch;

typedef struct mfx_segment {
    mfx_vec start, end, tangent;
    double length;
} mfx_segment;

typedef struct mfx_arc {
    mfx_vec center;
    double radius, start, sweep;
} mfx_arc;

typedef struct mfx_outline {
    const mfx_segment *segments;
    const mfx_arc *arcs;
    int32_t segment_count, arc_count;
    bool has_inner_edges;
    mfx_box bounds;
    mfx_boxtree tree;
} mfx_outline;

static inline bool within_arc(mfx_vec offset, double start, double sweep) {
    return sweep >= 360 || modulo(heading(offset) - start, 360) <= sweep;
}

/* A disc that moves from `origin` along `path`. `found` hears of each edge that it meets. */
typedef struct mfx_sweep {
    mfx_vec origin, path;
    double radius;
    void (*found)(void *context, mfx_touch);
    void *context;
} mfx_sweep;

const mfx_outline *mfx_read_outline(mfx_reader *);
/* The closest spot on the outline. */
mfx_vec mfx_outline_nearest(const mfx_outline *, mfx_vec point);
void mfx_outline_touches(const mfx_outline *, const mfx_sweep *);
void mfx_segment_touches(const mfx_segment *, const mfx_sweep *);

#endif
