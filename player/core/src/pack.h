/* A loaded pack. editor/packs/writing.py writes it, and docs/pack-format.md describes it. */
#ifndef MFX_PACK_H
#define MFX_PACK_H

#include "drawing.h"
#include "pool.h"

#define MFX_LONGEST_IMAGE_SIDE 16384

/* A layer's trigger is one of these, or a place in the effect's list. */
enum { MFX_NO_TRIGGER = -2, MFX_STOP = -1 };

typedef struct mfx_binding {
    int32_t parameter;
    double start, end, least;
    const double *places; /* of the factors that it multiplies */
    int32_t place_count;
} mfx_binding;

/* What directing a layer takes, which its simulation does not know. */
typedef struct mfx_packed_layer {
    const char *name;
    const mfx_look *look;
    int32_t starts_on, stops_on, clears_on;
    bool is_endless;      /* its particles never die by themselves */
    bool is_root;         /* a burst that names no layer reaches it */
    bool emits_with_copy; /* it has counters, and waits for no trigger */
    bool is_counted;      /* the game hears of each particle, so quality leaves it alone */
    uint32_t row_names;   /* a hash of what its own rows hold */
    double population, parents_population; /* about how many; or 0 if quality does not thin it */
    mfx_binding *bindings;
    int32_t binding_count;
} mfx_packed_layer;

/* What a command draws with. Its last three uniforms say where the frames are in the image. */
typedef struct mfx_paint {
    int32_t image;
    bool has_material;
    const float *uniforms;
} mfx_paint;

enum { MFX_FIRST_FRAME = 4 * 5, MFX_FRAME_GRID = 4 * 6 };

typedef struct mfx_composite {
    float grid, threshold, opacity;
    mfx_paint paint;
} mfx_composite;

/* Some of what a layer draws. */
typedef struct mfx_part {
    int32_t shapes; /* 0 for sprites, 1 or 2 for a style's strips, and from 3 for its overlays */
    mfx_blend blend;
    bool adds;
    mfx_paint paint;
    const mfx_composite *composite; /* or NULL */
} mfx_part;

enum { MFX_FIRST_STRIP = 1, MFX_FIRST_OVERLAY = 3 };

typedef struct mfx_drawn_layer {
    int32_t layer;
    const mfx_style *style;
    bool has_glow;
    mfx_part *parts;
    int32_t part_count;
} mfx_drawn_layer;

typedef struct mfx_event_source {
    const char *name, *emitter;
} mfx_event_source;

typedef struct mfx_packed_effect {
    mfx_effect_info info;
    const mfx_effect *simulation;
    uint32_t seed;
    int32_t prewarm; /* in steps */
    bool has_target;
    mfx_vec target;
    int32_t first_emitter; /* the layers before it are hidden ones, in which ribbons run out */
    int32_t counter_count; /* over all layers */
    mfx_packed_layer *layers;
    mfx_event_source *event_sources;
    mfx_composite *composites;
    mfx_drawn_layer *drawn;
    int32_t event_source_count, composite_count, drawn_count;
} mfx_packed_effect;

struct mfx_pack {
    mfx_host host;
    int32_t users;
    void *data;
    mfx_image *images;
    mfx_packed_effect *effects;
    int32_t image_count, effect_count;
};

mfx_pack *mfx_pack_keep(mfx_pack *);
bool mfx_same_text(const char *, const char *);

/* pack_checks.c */

/* Sets the image's width and height. Says whether its file can be a whole PNG of that size. */
bool mfx_measure_png(mfx_image *);
/* Whether the parts of an effect, each sound by itself, fit together and keep to the limits. */
bool mfx_is_consistent(const mfx_packed_effect *);

struct mfx_solids {
    mfx_host host;
    int32_t users;
    mfx_level *level;
    unsigned char *cells; /* NULL for polygons */
    double data[];
};

mfx_solids *mfx_solids_keep(mfx_solids *);

#endif
