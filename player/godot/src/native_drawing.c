/* Hands a copy's draw list to canvas.gd, in the layout of a Godot mesh. */
#include "binding.h"

#define SPARE_QUADS 16
#define SPARE_PIXELS 32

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

static bool needs_picture(const mfx_command *command) {
    return command->kind != MFX_DRAW || command->blend == MFX_SCREEN;
}

static double material_of(const mfx_command *command) {
    return (double)((uintptr_t)command->material & 0xFFFFFFFFFFFF);
}

/* Leaves room for more quads and for them to spread, unless a picture must cover them closely. */
static layout layout_for(const mfx_command *command, mfx_rectangle box) {
    float room = SPARE_PIXELS + (box.right - box.left + box.bottom - box.top) / 8;
    if (needs_picture(command)) room = 0;
    int32_t capacity = command->quad_count + command->quad_count / 8 + SPARE_QUADS;
    return (layout){command->kind,    command->image,   command->blend,  material_of(command),
                    capacity,         command->grid,    box.left - room, box.top - room,
                    box.right + room, box.bottom + room};
}

static bool has_room(const layout *old, const mfx_command *command) {
    return command->quad_count <= old->capacity &&
           old->capacity <= 2 * (command->quad_count + SPARE_QUADS);
}

static bool still_fits(const layout *old, const mfx_command *command, mfx_rectangle box) {
    return !needs_picture(command) && old->kind == command->kind && old->image == command->image &&
           old->blend == command->blend && old->material == material_of(command) &&
           has_room(old, command) && old->left <= box.left && old->top <= box.top &&
           old->right >= box.right && old->bottom >= box.bottom;
}

/* Makes the draw list, and gives each command's layout. Gives null if the last ones still fit, as
 * they do in most frames, unless it is told that they are needed. */
METHOD(lay_out) {
    mfx_world_draw(self->world, MFX_ALL_LAYERS, NULL, &self->list);
    int32_t count = self->list.command_count;
    bool has_changed = in[0].flag || count != self->layout_count;
    if (count != self->layout_count) {
        layout *layouts = host.allocate((count + 1) * sizeof(layout));
        if (!layouts) count = self->list.command_count = 0;
        for (int32_t k = 0; k < count; k++)
            layouts[k] = k < self->layout_count ? self->layouts[k] : (layout){0};
        host.release(self->layouts);
        self->layouts = layouts;
        self->layout_count = count;
    }
    for (int32_t k = 0; k < count; k++) {
        const mfx_command *command = &self->list.commands[k];
        mfx_rectangle box = bounds_of(&self->list, command);
        layout old = self->layouts[k];
        if (still_fits(&old, command, box)) continue;
        has_changed = true;
        self->layouts[k] = layout_for(command, box);
        if (has_room(&old, command)) self->layouts[k].capacity = old.capacity;
    }
    void *items = has_changed ? make_packed(out, GD_FLOAT64S,
                                            count * (int64_t)(sizeof(layout) / sizeof(double)))
                              : NULL;
    if (items) memcpy(items, self->layouts, count * sizeof(layout));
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

/* Takes a command, or -1 for a white quad that shows a whole picture. Godot draws a whole mesh, so
 * its spare quads are given too, with no size. */
METHOD(get_vertices) {
    const mfx_command *command = in[0].integer < 0 ? &ONE_QUAD : command_at(self, in[0].integer);
    if (!command) return;
    size_t capacity = command == &ONE_QUAD ? 1 : (size_t)self->layouts[in[0].integer].capacity;
    size_t stride = sizeof(attributes) + (command->material ? sizeof(mfx_vertex_shading) : 0);
    size_t first = 4 * (size_t)command->first_quad, count = 4 * (size_t)command->quad_count;
    uint8_t *next = make_packed(out, GD_BYTES, (int64_t)(4 * capacity * stride));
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
    memset(next, 0, (4 * capacity - count) * stride);
}
