#include "spans.h"

static float factor_of(const mfx_span *span, mfx_factor factor) {
    if (span->pool) return span->pool->factors[factor];
    const mfx_host_layer *layer = span->source->hosted;
    return layer->factors ? layer->factors[factor * layer->factors_stride + span->slot] : 1;
}

static double layer_phase(const mfx_span *span) {
    if (span->pool) return phase_of(span->pool);
    const double *phases = span->source->hosted->phases;
    return phases ? phases[span->slot] : span->state->phase;
}

static mfx_view view_of(const mfx_span *span, double lag) {
    const mfx_copy_state *state = span->state;
    const mfx_style *style = span->source->style;
    if (state->paused) lag = 0;
    mfx_view view = {(float)lag, (float)state->last_steps, factor_of(span, MFX_SCALE_FACTOR),
                     .change = MFX_WORLD};
    for (int c = 0; c < 4; c++)
        view.tint[c] = state->tint[c] * factor_of(span, MFX_COLOR_FACTORS + c);
    if (!style->is_local && !style->strip_count) return view;
    double phase = layer_phase(span);
    mfx_pose from = mfx_within(&style->place, state->pose, phase);
    mfx_pose to =
        mfx_within(&style->place, state->end, mfx_max(phase - lag * state->last_steps, 0));
    view.state = state;
    view.pose = to;
    if (!style->is_local) return view;
    view.is_carried = !same_pose(from, to);
    view.from = narrow(vec(from.x, from.y));
    view.change = mfx_frame_of(mfx_change_between(from, to));
    return view;
}

void mfx_visit_runs(const mfx_span *span, double lag, void (*visit)(const mfx_run *, void *context),
                    void *context) {
    const mfx_host_layer *hosted = span->source->hosted;
    const mfx_look *const *looks = span->pool ? shared_layer(span->pool)->looks : hosted->looks;
    mfx_trails trails = span->pool ? mfx_trails_of(span->pool) : hosted->trails;
    mfx_view view = view_of(span, lag);
    const mfx_word *numbers = words(span->particles, MFX_LOOK);
    for (int32_t start = span->start, count = 0; start < span->stop; start += count) {
        int32_t most = block_length(start, span->stop);
        for (count = numbers ? 1 : most; count < most; count++)
            if (numbers[start + count] != numbers[start]) break;
        visit(&(mfx_run){span->source->style, &view, looks[numbers ? numbers[start] : 0],
                         span->particles, &trails, start, count},
              context);
    }
}
