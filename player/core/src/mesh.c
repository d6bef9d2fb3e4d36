/* Lists what another engine is to draw: one run of vertices, and commands. */
#include "vertices.h"
#include "world.h"

#define MOST_QUADS (1 << 26)
/* Around a picture's shapes, since antialiasing looks at a pixel's neighbors. */
#define MARGIN 2
#define LARGEST_PICTURE 1e7f
/* A grid with more cells than this across the view is finer than any screen, and would not show. */
#define MOST_CELLS 8192

typedef struct builder {
    mfx_world *world;
    const mfx_rectangle *view;
    const mfx_pack *pack;
    const mfx_part *picture; /* the part that opened it, while one is open */
    int32_t opening;         /* that command */
    float picture_glow;
} builder;

void mfx_discard_mesh(mfx_world *world) {
    mfx_mesh *mesh = &world->mesh;
    mfx_buffer *buffers[] = {&mesh->vertices, &mesh->shading, &mesh->indices,
                             &mesh->commands, &mesh->shapes,  &mesh->scratch};
    for (int k = 0; k < 6; k++) mfx_discard(&world->host, buffers[k]);
}

/* Makes room for more quads and a command, and says where the vertices go. */
static bool make_room(mfx_world *world, size_t quads, mfx_target *to) {
    mfx_mesh *mesh = &world->mesh;
    size_t first = (size_t)4 * mesh->quad_count, total = first + 4 * quads;
    world->out_of_memory |= quads > (size_t)(MOST_QUADS - mesh->quad_count);
    if (world->out_of_memory) return false;
    room_in(world, &mesh->vertices, total, sizeof(mfx_vertex));
    room_in(world, &mesh->commands, mesh->command_count + 1, sizeof(mfx_command));
    if (to->paint->has_material) room_in(world, &mesh->shading, total, sizeof(mfx_vertex_shading));
    if (world->out_of_memory) return false;
    to->vertices = (mfx_vertex *)mesh->vertices.data + first;
    if (to->paint->has_material) to->shading = (mfx_vertex_shading *)mesh->shading.data + first;
    return true;
}

/* Neighbors that need no change of state between them share a command. */
static mfx_command *add_command(builder *out, mfx_command_kind kind, const mfx_paint *paint,
                                mfx_blend blend, size_t quads) {
    mfx_mesh *mesh = &out->world->mesh;
    mfx_command *next = (mfx_command *)mesh->commands.data + mesh->command_count;
    *next = (mfx_command){out->pack,
                          paint->has_material ? paint->uniforms : NULL,
                          kind,
                          paint->image,
                          blend,
                          mesh->quad_count,
                          .quad_count = (int32_t)quads};
    mesh->quad_count += (int32_t)quads;
    mfx_command *last = mesh->command_count ? next - 1 : NULL;
    if (last && kind == MFX_DRAW && last->kind == MFX_DRAW && last->pack == next->pack &&
        last->material == next->material && last->image == next->image &&
        last->blend == next->blend) {
        last->quad_count += next->quad_count;
        return last;
    }
    mesh->command_count++;
    return next;
}

/* What the open picture's quads cover of the view, in whole cells of its grid. */
static mfx_rectangle picture_bounds(const builder *out, int32_t first_quad, float cell) {
    const mfx_mesh *mesh = &out->world->mesh;
    const mfx_vertex *vertices = mesh->vertices.data;
    float far = LARGEST_PICTURE;
    mfx_rectangle box = {far, far, -far, -far};
    for (int32_t k = 4 * first_quad; k < 4 * mesh->quad_count; k++)
        box = (mfx_rectangle){mfx_minf(vertices[k].x, box.left), mfx_minf(vertices[k].y, box.top),
                              mfx_maxf(vertices[k].x, box.right),
                              mfx_maxf(vertices[k].y, box.bottom)};
    mfx_rectangle seen = out->view ? *out->view : (mfx_rectangle){-far, -far, far, far};
    /* Even corners keep the pairs of pixels that antialiasing compares from flickering. */
    return (mfx_rectangle){(2 * mfx_floorf(mfx_maxf(seen.left, box.left) / cell / 2) - MARGIN) *
                               cell,
                           (2 * mfx_floorf(mfx_maxf(seen.top, box.top) / cell / 2) - MARGIN) * cell,
                           (mfx_ceilf(mfx_minf(seen.right, box.right) / cell) + MARGIN) * cell,
                           (mfx_ceilf(mfx_minf(seen.bottom, box.bottom) / cell) + MARGIN) * cell};
}

static float shown_grid(const mfx_rectangle *view, float grid) {
    float side = view ? mfx_maxf(view->right - view->left, view->bottom - view->top) : 0;
    return side > grid * MOST_CELLS ? 0 : grid;
}

static void close_picture(builder *out) {
    const mfx_part *part = out->picture;
    out->picture = NULL;
    if (!part) return;
    mfx_mesh *mesh = &out->world->mesh;
    const mfx_composite *composite = part->composite;
    mfx_target to = {.paint = &composite->paint, .glow = out->picture_glow};
    bool has_room = make_room(out->world, 1, &to);
    mfx_command *opening = (mfx_command *)mesh->commands.data + out->opening;
    float grid = shown_grid(out->view, composite->grid);
    mfx_rectangle box = picture_bounds(out, opening->first_quad, grid ? grid : 1);
    if (!has_room || !(box.left < box.right && box.top < box.bottom)) {
        mesh->command_count = out->opening;
        mesh->quad_count = opening->first_quad;
        return;
    }
    mfx_vecf size = vecf(box.right - box.left, box.bottom - box.top);
    mfx_vecf middle = addf(vecf(box.left, box.top), timesf(size, 0.5f));
    mfx_word color = pack((float[]){1, 1, 1, composite->opacity});
    float rotation = 0, shading[MFX_SHADING] = {composite->threshold};
    mfx_put_quads(&to, (mfx_quads){&middle, &size, &rotation, &color, .shading = shading}, 1);
    mfx_command *closing = add_command(out, MFX_CLOSE_PICTURE, to.paint, part->blend, 1);
    opening->bounds = closing->bounds = box;
    opening->grid = closing->grid = grid;
}

static void use_picture(builder *out, const mfx_part *part) {
    if (out->picture && out->picture->composite == part->composite) return;
    close_picture(out);
    mfx_target nothing = {.paint = &(mfx_paint){0}};
    if (!part->composite || !make_room(out->world, 0, &nothing)) return;
    out->picture = part;
    out->opening = out->world->mesh.command_count;
    out->picture_glow = 0;
    add_command(out, MFX_OPEN_PICTURE, nothing.paint, part->blend, 0);
}

static float mean_of(const float *numbers, size_t count) {
    double sum = 0;
    for (size_t k = 0; numbers && k < count; k++) sum += numbers[k];
    return (float)(sum / (double)count);
}

static void add_part(builder *out, const mfx_part *part, const mfx_shapes *shapes) {
    use_picture(out, part);
    mfx_target to = {.paint = &part->paint, .takes_glow = !part->adds, .glow = part->adds};
    mfx_blend blend =
        part->composite && part->blend == MFX_MULTIPLY ? MFX_PREMULTIPLIED : part->blend;
    if (part->composite && part->composite->paint.has_material) {
        /* Merging needs the particles' alpha, which light does not have, so the picture glows. */
        out->picture_glow = part->adds ? 1 : mean_of(shapes->quads.glow, shapes->count);
        to = (mfx_target){.paint = &part->paint};
        blend = MFX_PREMULTIPLIED;
    }
    size_t quads = shapes->count;
    if (part->shapes >= MFX_FIRST_STRIP && part->shapes < MFX_FIRST_OVERLAY) {
        const mfx_strip *strip = &shapes->style->strips[part->shapes - MFX_FIRST_STRIP];
        size_t count = quads * strip->each;
        if (!make_room(out->world, count * (strip->points - 1), &to)) return;
        quads = mfx_put_strips(&to, shapes->strips[part->shapes - MFX_FIRST_STRIP], count,
                               strip->points);
    } else {
        mfx_quads own = shapes->quads;
        if (part->shapes) {
            size_t first = quads * (part->shapes - MFX_FIRST_OVERLAY + 1);
            own = (mfx_quads){own.position + first, own.size + first, own.rotation + first,
                              .color = own.color + first};
        }
        if (!make_room(out->world, quads, &to)) return;
        mfx_put_quads(&to, own, quads);
    }
    if (quads) add_command(out, MFX_DRAW, &part->paint, blend, quads);
}

static void add_group(builder *out, mfx_active *active) {
    mfx_world *world = out->world;
    const mfx_packed_effect *effect = active->effect;
    if (out->view) mfx_cull(active->sources, effect->drawn_count, world->lag, out->view);
    for (int32_t k = 0; active->is_culled && !out->view && k < active->group->awake_count; k++)
        awake_at(active->group, k)->state.hidden = false;
    active->is_culled = out->view;
    out->pack = active->pack;
    for (int32_t k = 0; k < effect->drawn_count; k++) {
        mfx_shapes shapes;
        world->out_of_memory |=
            !mfx_draw_shapes(&world->host, &active->sources[k], world->lag, &world->mesh.shapes,
                             &world->mesh.scratch, &shapes);
        for (int32_t part = 0;
             shapes.count && !world->out_of_memory && part < effect->drawn[k].part_count; part++)
            add_part(out, &effect->drawn[k].parts[part], &shapes);
    }
    close_picture(out);
}

/* The indices never change, so only those that are new are written. */
static void add_indices(mfx_world *world) {
    static const uint32_t CORNERS[6] = {0, 1, 2, 1, 3, 2};
    mfx_mesh *mesh = &world->mesh;
    uint32_t *indices = room_in(world, &mesh->indices, mesh->quad_count, sizeof CORNERS);
    for (; indices && mesh->indexed < mesh->quad_count; mesh->indexed++)
        for (int k = 0; k < 6; k++)
            indices[(size_t)6 * mesh->indexed + k] = 4 * mesh->indexed + CORNERS[k];
}

mfx_status mfx_world_draw(mfx_world *world, int32_t layer, const mfx_rectangle *view,
                          mfx_draw_list *list) {
    mfx_mesh *mesh = &world->mesh;
    mesh->quad_count = mesh->command_count = 0;
    builder out = {world, .view = view};
    for (mfx_active *active = world->groups; active; active = active->next) {
        active->is_listed =
            active->group->awake_count && (layer == MFX_ALL_LAYERS || layer == active->layer);
        if (active->is_listed) add_group(&out, active);
    }
    add_indices(world);
    if (mesh->shading.data)
        room_in(world, &mesh->shading, (size_t)4 * mesh->quad_count, sizeof(mfx_vertex_shading));
    if (world->out_of_memory) mesh->quad_count = mesh->command_count = 0;
    *list = (mfx_draw_list){mesh->vertices.data, mesh->shading.data, mesh->indices.data,
                            mesh->commands.data, mesh->quad_count,   mesh->command_count};
    return outcome(world);
}
