/* Hands a copy's draw list to canvas.gd, in the layout of a Godot mesh. */
#include "binding.h"

/* A vertex's UV and CUSTOM0, as shader.gdshaderinc reads them. A material adds CUSTOM1. */
typedef struct attributes {
    float x, y, u, v, red_green, blue_alpha;
} attributes;

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

static mfx_rectangle bounds_of(const mfx_draw_list *list, const mfx_command *command) {
    if (command->kind != MFX_DRAW) return command->bounds;
    const mfx_vertex *vertex = list->vertices + 4 * (size_t)command->first_quad;
    mfx_rectangle box = {vertex->x, vertex->y, vertex->x, vertex->y};
    for (int32_t left = 4 * command->quad_count; left; left--, vertex++)
        box = (mfx_rectangle){lesser(vertex->x, box.left), lesser(vertex->y, box.top),
                              greater(vertex->x, box.right), greater(vertex->y, box.bottom)};
    return box;
}

/* Gives ten numbers for each command, which canvas.gd names. A material's address identifies it. */
METHOD(list_commands) {
    mfx_world_draw(self->world, MFX_ALL_LAYERS, NULL, &self->list);
    double *next = make_packed(out, GD_FLOAT64S, 10 * self->list.command_count);
    for (int32_t k = 0; next && k < self->list.command_count; k++, next += 10) {
        const mfx_command *command = &self->list.commands[k];
        mfx_rectangle box = bounds_of(&self->list, command);
        uint64_t material = (uintptr_t)command->material & 0xFFFFFFFFFFFF;
        const double numbers[10] = {
            command->kind,        command->image,      command->blend, (double)material,
            command->quad_count,  command->grid,       box.left,       box.top,
            box.right - box.left, box.bottom - box.top};
        memcpy(next, numbers, sizeof numbers);
    }
}

static const mfx_command *command_at(const instance *self, int64_t index) {
    return index >= 0 && index < self->list.command_count ? &self->list.commands[index] : NULL;
}

METHOD(get_material) {
    const mfx_command *command = command_at(self, in[0].integer);
    int64_t count = command && command->material ? 4 * MFX_MATERIAL_SIZE : 0;
    void *items = make_packed(out, GD_FLOAT32S, count);
    if (items && count) memcpy(items, command->material, count * sizeof(float));
}

static const mfx_command ONE_QUAD = {.quad_count = 1};
static const mfx_vertex WHITE_CORNERS[] = {{0, 0, 0, 0, {255, 255, 255, 255}},
                                           {0, 0, 1, 0, {255, 255, 255, 255}},
                                           {0, 0, 0, 1, {255, 255, 255, 255}},
                                           {0, 0, 1, 1, {255, 255, 255, 255}}};

/* Takes a command, or -1 for a white quad that shows a whole picture, and how many quads to give.
 * Those past its own have no size. */
METHOD(get_vertices) {
    const mfx_command *command = in[0].integer < 0 ? &ONE_QUAD : command_at(self, in[0].integer);
    if (!command || in[1].integer < command->quad_count || in[1].integer > INT32_MAX) return;
    size_t stride = sizeof(attributes) + (command->material ? sizeof(mfx_vertex_shading) : 0);
    size_t first = 4 * (size_t)command->first_quad, count = 4 * (size_t)command->quad_count;
    uint8_t *next = make_packed(out, GD_BYTES, 4 * in[1].integer * (int64_t)stride);
    if (!next) return;
    const mfx_vertex *vertices = command == &ONE_QUAD ? WHITE_CORNERS : self->list.vertices;
    const mfx_vertex_shading *shading = command->material ? self->list.shading : NULL;
    for (size_t k = first; k < first + count; k++, next += stride) {
        const mfx_vertex *from = &vertices[k];
        *(attributes *)next = (attributes){from->x,
                                           from->y,
                                           from->u,
                                           from->v,
                                           from->color[0] | from->color[1] << 8,
                                           from->color[2] | from->color[3] << 8};
        if (shading) *(mfx_vertex_shading *)(next + sizeof(attributes)) = shading[k];
    }
    memset(next, 0, (4 * in[1].integer - count) * stride);
}
