/* Offers C functions to GDScript as the methods of reference-counted classes. */
#ifndef MFX_BINDING_H
#define MFX_BINDING_H

#include "freestanding.h"
#include "godot.h"
#include "motefx.h"

#define MOST_ARGUMENTS 6

typedef union argument {
    bool flag;
    int64_t integer;
    double number;
    const struct instance *object;
    struct {
        const void *items;
        int64_t count;
    };
} argument;

/* What canvas.gd sets up for a command. All are doubles, so that GDScript reads them as one array.
 */
typedef struct layout {
    double kind, image, blend;
    double material; /* its address, which identifies it */
    double capacity; /* in quads */
    double grid, left, top, right, bottom;
} layout;

/* An instance of any of the classes, each of which uses its own members. They start as zeros. */
typedef struct instance {
    mfx_pack *pack;
    mfx_solids *solids;
    mfx_world *world;
    mfx_id id;
    mfx_draw_list list; /* it is emptied by whatever may free what it points to */
    layout *layouts;    /* of the commands that were last listed */
    int32_t layout_count;
} instance;

typedef struct method {
    const char *name;
    /* A letter for each argument, whose type is checked before the call: `b` for a bool, `i` for an
     * int, `f` for a float, `p` for a pack, and `l` for a level or null. `B`, `I`, `L` and `F` are
     * packed arrays of bytes, 32-bit ints, 64-bit ints and 64-bit floats. */
    const char *signature;
    void (*run)(instance *, const argument *, gd_variant *);
} method;

/* Declares a method's function. Its result, `out`, starts as null. */
#define METHOD(name) void name(instance *self, const argument *in, gd_variant *out)

typedef struct native_class {
    const char *name;
    bool has_world;
    const method *methods; /* up to one without a name */
} native_class;

extern const native_class PACK_CLASS, LEVEL_CLASS, COPY_CLASS;
extern mfx_host host;

METHOD(lay_out);
METHOD(get_material);
METHOD(get_vertices);

/* Each of these fills a variant that is null. */
void make_bool(gd_variant *, bool);
void make_int(gd_variant *, int64_t);
void make_rectangle(gd_variant *, mfx_rectangle);
void make_array(gd_variant *);
/* Leaves it null for MFX_OK. Otherwise it is a sentence for the user. */
void make_error(gd_variant *, mfx_status);
/* Gives the items of a new packed array, to be filled; or NULL if there are none. */
void *make_packed(gd_variant *, gd_type, int64_t count);

void append_number(gd_variant *array, double);
void append_text(gd_variant *array, const char *);
/* Takes the item over. */
void append_item(gd_variant *array, gd_variant *item);

#endif
