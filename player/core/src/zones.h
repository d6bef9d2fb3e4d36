/* Shapes in the plane. One zone serves for birth, collision, killing and limiting a force. */
#ifndef MFX_ZONES_H
#define MFX_ZONES_H

#include "outline.h"

typedef struct mfx_zone mfx_zone;

/* NULL where the data says that there is none. */
const mfx_zone *mfx_read_zone(mfx_reader *);
mfx_vecf mfx_zone_center(const mfx_zone *);
/* Whether the point is inside or on the edge. */
bool mfx_zone_contains(const mfx_zone *, mfx_vec point);
/* The same, but a zone with no inside, such as a line, encloses nothing. */
bool mfx_zone_encloses(const mfx_zone *, mfx_vec point);
/* Where the particle with this id is born. */
mfx_vecf mfx_zone_sample(const mfx_zone *, uint32_t id);

#endif
