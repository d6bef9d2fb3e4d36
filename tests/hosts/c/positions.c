/* For each case, writes each emitter's positions, and then the draw list's vertices. */
#include "cases.h"

static void report(FILE *out, mfx_pack *pack, mfx_world *world, mfx_id copy) {
    for (int32_t k = 0; k < mfx_pack_effect(pack, 0)->emitter_count; k++) {
        const float *positions;
        int32_t count = mfx_copy_positions(world, copy, k, &positions);
        write_block(out, positions, count * 2 * sizeof *positions);
    }
    mfx_draw_list list;
    mfx_world_draw(world, MFX_ALL_LAYERS, NULL, &list);
    write_block(out, list.vertices, list.quad_count * 4 * sizeof *list.vertices);
}

int main(void) {
    play_cases(report);
    exit(0);
}
