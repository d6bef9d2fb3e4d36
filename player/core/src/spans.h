/* Walks a source's particles, one copy's at a time, whichever engine has them. */
#ifndef MFX_SPANS_H
#define MFX_SPANS_H

#include "drawing.h"
#include "pool.h"

/* Particles of one copy that lie side by side. */
typedef struct mfx_span {
    const mfx_source *source;
    const mfx_pool *pool; /* NULL for the host's */
    const mfx_particles *particles;
    mfx_copy_state *state;
    int32_t slot;
    int32_t start, stop;
    int32_t next; /* the place of the next copy among those that are awake */
} mfx_span;

/* Goes on to the next span that has particles, if there is one. Start with only `source` set. */
static inline bool next_span(mfx_span *span) {
    const mfx_source *source = span->source;
    if (!source->group) {
        const mfx_host_layer *layer = source->hosted;
        span->particles = &layer->particles;
        span->start = span->stop;
        if (span->start == layer->particles.count) return false;
        span->slot = layer->owner[span->start];
        span->state = &layer->states[span->slot];
        if (layer->is_uniform) span->stop = layer->particles.count;
        while (span->stop < layer->particles.count && layer->owner[span->stop] == span->slot)
            span->stop++;
        return true;
    }
    while (span->next < source->group->awake_count) {
        mfx_copy *copy = awake_at(source->group, span->next++);
        span->pool = &copy->pools[source->layer];
        span->particles = &span->pool->storage.particles;
        span->state = &copy->state;
        span->slot = copy->slot;
        span->stop = span->particles->count;
        if (span->stop) return true;
    }
    return false;
}

/* The same, passing over copies that are out of view. */
static inline bool next_shown_span(mfx_span *span) {
    while (next_span(span))
        if (!span->state->hidden) return true;
    return false;
}

/* Calls `visit` for each run of the span, as it is `lag` of a step before the last step. */
void mfx_visit_runs(const mfx_span *, double lag, void (*visit)(const mfx_run *, void *context),
                    void *context);

#endif
