/* Loads a pack. Nothing in the file is trusted. */
#include "pack.h"

#define VERSION 2
#define HEADER_SIZE 16
#define MOST_BYTES (1 << 30)
#define MOST_EFFECTS 4096
#define MOST_IMAGES 4096
#define LONGEST_PREWARM (60 * MFX_STEPS_PER_SECOND)

static const unsigned char MAGIC[8] = {0x89, 'M', 'F', 'X', '\r', '\n', 0x1A, '\n'};

/* The length of a list. Each item takes some of the data, so a short file cannot ask for much. */
static int32_t read_length(mfx_reader *in, int32_t most) {
    int32_t length = mfx_read_count(in, most);
    return mfx_require(in, length <= (in->end - in->next) / (ptrdiff_t)sizeof(double)) ? length : 0;
}

/* A place in a list of this length. */
static int32_t read_index(mfx_reader *in, int32_t length) { return mfx_read_count(in, length - 1); }

static double read_finite(mfx_reader *in) {
    return mfx_read_between(in, -__DBL_MAX__, __DBL_MAX__);
}

static const unsigned char *read_bytes(mfx_reader *in, int32_t *size) {
    *size = mfx_read_count(in, MOST_BYTES);
    return mfx_read_array(in, *size, 1);
}

static const char *read_text(mfx_reader *in) {
    int32_t size;
    const unsigned char *text = read_bytes(in, &size);
    return mfx_require(in, text && size && !text[size - 1]) ? (const char *)text : "";
}

static void read_image(mfx_reader *in, mfx_image *image) {
    image->smooth = mfx_read_flag(in);
    image->png = read_bytes(in, &image->png_size);
    mfx_require(in, image->png && mfx_measure_png(image));
}

static void read_parameter(mfx_reader *in, mfx_parameter *parameter) {
    parameter->name = read_text(in);
    parameter->is_color = mfx_read_flag(in);
    parameter->min = read_finite(in);
    parameter->max = read_finite(in);
    for (int c = 0; c < 4; c++) parameter->initial[c] = read_finite(in);
    mfx_require(in, parameter->min < parameter->max);
}

static void read_binding(mfx_reader *in, const mfx_packed_effect *effect, mfx_binding *binding) {
    binding->parameter = read_index(in, effect->info.parameter_count);
    binding->start = read_finite(in);
    binding->end = read_finite(in);
    binding->least = mfx_read_number(in);
    binding->place_count = mfx_read_count(in, MFX_MOST_PARTS);
    binding->places = mfx_read_array(in, binding->place_count, sizeof(double));
}

static int32_t read_trigger(mfx_reader *in, const mfx_packed_effect *effect) {
    return read_index(in, effect->info.trigger_count - MFX_NO_TRIGGER) + MFX_NO_TRIGGER;
}

static void read_layer(mfx_reader *in, const mfx_packed_effect *effect, mfx_packed_layer *layer) {
    layer->name = read_text(in);
    mfx_look *look = mfx_allocate(in, 1, sizeof *look);
    if (look) mfx_read_look(in, look);
    layer->look = look;
    layer->starts_on = read_trigger(in, effect);
    layer->stops_on = read_trigger(in, effect);
    layer->clears_on = read_trigger(in, effect);
    layer->is_endless = mfx_read_flag(in);
    layer->is_root = mfx_read_flag(in);
    layer->emits_with_copy = mfx_read_flag(in);
    layer->is_counted = mfx_read_flag(in);
    layer->row_names = mfx_read_salt(in);
    layer->population = read_finite(in);
    layer->parents_population = read_finite(in);
    layer->binding_count = read_length(in, MFX_MOST_PARTS);
    layer->bindings = mfx_allocate(in, layer->binding_count, sizeof *layer->bindings);
    for (int32_t k = 0; layer->bindings && k < layer->binding_count; k++)
        read_binding(in, effect, &layer->bindings[k]);
}

static void read_paint(mfx_reader *in, mfx_paint *paint) {
    const mfx_pack *pack = in->loaded;
    paint->image = read_index(in, pack->image_count);
    paint->has_material = mfx_read_flag(in);
    paint->uniforms = mfx_read_array(in, MFX_MATERIAL_SIZE, 4 * sizeof(float));
    float columns = paint->uniforms ? paint->uniforms[MFX_FRAME_GRID + 2] : 0;
    mfx_require(in, columns >= 1 && columns <= MFX_LONGEST_IMAGE_SIDE);
}

static void read_composite(mfx_reader *in, mfx_composite *composite) {
    composite->grid = mfx_read_float(in);
    composite->threshold = mfx_read_float(in);
    composite->opacity = clampf(mfx_read_float(in), 0, 1);
    mfx_require(in, composite->grid >= 0 && composite->grid <= 1e6f);
    read_paint(in, &composite->paint);
}

static void read_part(mfx_reader *in, const mfx_packed_effect *effect, mfx_part *part) {
    part->shapes = mfx_read_count(in, INT32_MAX);
    part->blend = (mfx_blend)mfx_read_count(in, MFX_SCREEN);
    part->adds = mfx_read_flag(in);
    int32_t composite = mfx_read_count(in, effect->composite_count);
    part->composite = composite ? &effect->composites[composite - 1] : NULL;
    read_paint(in, &part->paint);
}

static void read_drawn(mfx_reader *in, const mfx_packed_effect *effect, mfx_drawn_layer *drawn) {
    drawn->layer = read_index(in, effect->simulation->layer_count);
    mfx_style *style = mfx_allocate(in, 1, sizeof *style);
    if (style) mfx_read_style(in, style);
    drawn->style = style;
    drawn->has_glow = mfx_read_flag(in);
    drawn->part_count = read_length(in, 2 * MFX_MOST_PARTS);
    drawn->parts = mfx_allocate(in, drawn->part_count, sizeof *drawn->parts);
    for (int32_t k = 0; drawn->parts && k < drawn->part_count; k++)
        read_part(in, effect, &drawn->parts[k]);
}

/* Reads what a game calls things. */
static void read_names(mfx_reader *in, mfx_packed_effect *effect) {
    mfx_effect_info *info = &effect->info;
    info->name = read_text(in);
    info->parameter_count = read_length(in, MFX_MOST_PARTS);
    mfx_parameter *parameters = mfx_allocate(in, info->parameter_count, sizeof *parameters);
    for (int32_t k = 0; parameters && k < info->parameter_count; k++)
        read_parameter(in, &parameters[k]);
    info->parameters = parameters;
    info->trigger_count = read_length(in, 3 * MFX_MOST_LAYERS);
    const char **triggers = (const char **)mfx_allocate(in, info->trigger_count, sizeof(char *));
    for (int32_t k = 0; triggers && k < info->trigger_count; k++) triggers[k] = read_text(in);
    info->triggers = triggers;
    effect->event_source_count = read_length(in, MFX_MOST_PARTS * (MFX_MOST_LAYERS + 1));
    effect->event_sources = mfx_allocate(in, effect->event_source_count, sizeof(mfx_event_source));
    for (int32_t k = 0; effect->event_sources && k < effect->event_source_count; k++) {
        effect->event_sources[k].name = read_text(in);
        effect->event_sources[k].emitter = read_text(in);
    }
}

static void read_layers(mfx_reader *in, mfx_packed_effect *effect) {
    int32_t count = effect->simulation->layer_count;
    effect->first_emitter = mfx_read_count(in, count);
    effect->layers = mfx_allocate(in, count, sizeof *effect->layers);
    const char **names = (const char **)mfx_allocate(in, count, sizeof(char *));
    if (!effect->layers || !names) return;
    for (int32_t k = 0; k < count; k++) {
        read_layer(in, effect, &effect->layers[k]);
        names[k] = effect->layers[k].name;
        effect->counter_count += effect->simulation->layers[k].counter_count;
    }
    effect->info.emitters = names + effect->first_emitter;
    effect->info.emitter_count = count - effect->first_emitter;
}

static void read_effect(mfx_reader *in, mfx_packed_effect *effect) {
    read_names(in, effect);
    effect->seed = mfx_read_salt(in);
    effect->prewarm = mfx_read_count(in, LONGEST_PREWARM);
    effect->has_target = mfx_read_flag(in);
    effect->target = mfx_read_vec(in);
    mfx_effect *simulation = mfx_allocate(in, 1, sizeof *simulation);
    if (!simulation) return;
    mfx_read_effect(in, simulation);
    effect->simulation = simulation;
    effect->info.loops = simulation->loop;
    effect->info.duration = simulation->cycle_steps / MFX_STEPS_PER_SECOND;
    read_layers(in, effect);
    effect->composite_count = read_length(in, 2 * MFX_MOST_LAYERS);
    effect->composites = mfx_allocate(in, effect->composite_count, sizeof *effect->composites);
    for (int32_t k = 0; effect->composites && k < effect->composite_count; k++)
        read_composite(in, &effect->composites[k]);
    effect->drawn_count = read_length(in, MFX_MOST_LAYERS);
    effect->drawn = mfx_allocate(in, effect->drawn_count, sizeof *effect->drawn);
    for (int32_t k = 0; effect->drawn && k < effect->drawn_count; k++)
        read_drawn(in, effect, &effect->drawn[k]);
    if (in->status == MFX_OK) mfx_require(in, mfx_is_consistent(effect));
}

static void read_pack(mfx_reader *in, mfx_pack *pack) {
    pack->image_count = read_length(in, MOST_IMAGES);
    pack->images = mfx_allocate(in, pack->image_count, sizeof *pack->images);
    for (int32_t k = 0; pack->images && k < pack->image_count; k++)
        read_image(in, &pack->images[k]);
    pack->effect_count = read_length(in, MOST_EFFECTS);
    mfx_require(in, pack->image_count && pack->effect_count);
    pack->effects = mfx_allocate(in, pack->effect_count, sizeof *pack->effects);
    for (int32_t k = 0; in->status == MFX_OK && k < pack->effect_count; k++)
        read_effect(in, &pack->effects[k]);
}

/* CRC-32, as zlib and PNG have it. */
static uint32_t checksum(const unsigned char *bytes, size_t size) {
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t k = 0; k < 256; k++) {
        table[k] = k;
        for (int bit = 0; bit < 8; bit++) table[k] = table[k] >> 1 ^ (table[k] & 1) * 0xEDB88320u;
    }
    for (size_t k = 0; k < size; k++) crc = crc >> 8 ^ table[(crc ^ bytes[k]) & 255];
    return ~crc;
}

static mfx_status check_header(const unsigned char *bytes, size_t size) {
    for (size_t k = 0; k < sizeof MAGIC; k++) /* past the name, a difference is damage */
        if (k >= size || bytes[k] != MAGIC[k]) return k < 4 ? MFX_NOT_A_PACK : MFX_BAD_DATA;
    if (size < HEADER_SIZE || size > MOST_BYTES) return MFX_BAD_DATA;
    uint32_t numbers[2];
    memcpy(numbers, bytes + sizeof MAGIC, sizeof numbers);
    if (numbers[0] > VERSION) return MFX_NEWER_PACK;
    bool is_whole = numbers[0] && numbers[1] == checksum(bytes + HEADER_SIZE, size - HEADER_SIZE);
    return is_whole ? MFX_OK : MFX_BAD_DATA;
}

mfx_status mfx_pack_load(const mfx_host *host, const void *data, size_t size, mfx_pack **loaded) {
    *loaded = NULL;
    mfx_status status = check_header(data, size);
    if (status) return status;
    unsigned char *own = host->allocate(size);
    if (!own) return MFX_OUT_OF_MEMORY;
    memcpy(own, data, size);
    mfx_reader in = mfx_open(host, own + HEADER_SIZE, size - HEADER_SIZE, sizeof(mfx_pack));
    if (in.loaded) {
        *(mfx_pack *)in.loaded = (mfx_pack){*host, .users = 1, .data = own};
        read_pack(&in, in.loaded);
    }
    *loaded = mfx_close(&in);
    if (!*loaded) host->release(own);
    return in.status;
}

mfx_pack *mfx_pack_keep(mfx_pack *pack) {
    __atomic_add_fetch(&pack->users, 1, __ATOMIC_RELAXED);
    return pack;
}

void mfx_pack_free(mfx_pack *pack) {
    if (!pack || __atomic_sub_fetch(&pack->users, 1, __ATOMIC_ACQ_REL)) return;
    pack->host.release(pack->data);
    mfx_unload(pack);
}
