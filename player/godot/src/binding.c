/* The extension's entry point, and the calls from GDScript into C. */
#include "binding.h"

mfx_host host;

static const native_class *const CLASSES[] = {&PACK_CLASS, &LEVEL_CLASS, &COPY_CLASS, NULL};
static gd_interface gd;
static void *library;
static gd_text ref_counted_name, size_name, resize_name, append_name;

static void wrap(gd_variant *to, gd_type type, const void *value) {
    gd.get_variant_from_type_constructor(type)(to, value);
}

void make_bool(gd_variant *to, bool value) { wrap(to, GD_BOOL, &value); }

void make_int(gd_variant *to, int64_t value) { wrap(to, GD_INT, &value); }

void make_rectangle(gd_variant *to, mfx_rectangle box) {
    wrap(to, GD_RECT2, (float[]){box.left, box.top, box.right - box.left, box.bottom - box.top});
}

static void make_text(gd_variant *to, const char *value) {
    gd_text text;
    gd.string_new_with_utf8_chars(&text, value);
    wrap(to, GD_STRING, &text);
    gd.variant_get_ptr_destructor(GD_STRING)(&text);
}

void make_error(gd_variant *to, mfx_status status) {
    if (status != MFX_OK) make_text(to, mfx_status_text(status));
}

void make_array(gd_variant *to) {
    gd.variant_construct(GD_ARRAY, to, NULL, 0, &(gd_call_error){0});
}

/* Calls a method of an array, and gives its result if that is an int. */
static int64_t call_array(const gd_variant *array, const gd_text *name, const gd_variant *given) {
    gd_variant result;
    int64_t number = 0;
    gd.variant_call(array, name, &given, given != NULL, &result, &(gd_call_error){0});
    if (gd.variant_get_type(&result) == GD_INT)
        gd.get_variant_to_type_constructor(GD_INT)(&number, &result);
    return number;
}

void *make_packed(gd_variant *to, gd_type type, int64_t count) {
    gd_variant size;
    make_int(&size, count);
    gd.variant_construct(type, to, NULL, 0, &(gd_call_error){0});
    if (count <= 0 || call_array(to, &resize_name, &size)) return NULL;
    void *array = gd.variant_get_ptr_internal_getter(type)(to);
    switch (type) {
    case GD_FLOAT32S: return gd.packed_float32_array_operator_index(array, 0);
    case GD_FLOAT64S: return gd.packed_float64_array_operator_index(array, 0);
    case GD_VECTOR2S: return gd.packed_vector2_array_operator_index(array, 0);
    default: return gd.packed_byte_array_operator_index(array, 0);
    }
}

void append_item(gd_variant *array, gd_variant *item) {
    call_array(array, &append_name, item);
    gd.variant_destroy(item);
}

void append_number(gd_variant *array, double value) {
    gd_variant item;
    wrap(&item, GD_FLOAT, &value);
    append_item(array, &item);
}

void append_text(gd_variant *array, const char *value) {
    gd_variant item;
    make_text(&item, value);
    append_item(array, &item);
}

static gd_type type_of(char letter) {
    switch (letter) {
    case 'b': return GD_BOOL;
    case 'i': return GD_INT;
    case 'f': return GD_FLOAT;
    case 'B': return GD_BYTES;
    case 'I': return GD_INT32S;
    case 'L': return GD_INT64S;
    case 'F': return GD_FLOAT64S;
    default: return GD_OBJECT;
    }
}

static const void *items_of(const gd_variant *given, gd_type type) {
    const void *array = gd.variant_get_ptr_internal_getter(type)(given);
    switch (type) {
    case GD_INT32S: return gd.packed_int32_array_operator_index_const(array, 0);
    case GD_INT64S: return gd.packed_int64_array_operator_index_const(array, 0);
    case GD_FLOAT64S: return gd.packed_float64_array_operator_index_const(array, 0);
    default: return gd.packed_byte_array_operator_index_const(array, 0);
    }
}

/* NULL if the object has been freed, or is of another class. */
static void *instance_of(const gd_variant *given, const native_class *class) {
    void *object = gd.object_get_instance_from_id(gd.variant_get_object_instance_id(given));
    return object ? gd.object_get_instance_binding(object, class, NULL) : NULL;
}

static bool read_argument(char letter, const gd_variant *given, argument *to) {
    gd_type type = gd.variant_get_type(given);
    if (letter == 'l' && type == GD_NIL) return true;
    if (type != type_of(letter)) return false;
    if (type == GD_OBJECT) {
        to->object = instance_of(given, letter == 'p' ? &PACK_CLASS : &LEVEL_CLASS);
        return to->object != NULL;
    }
    if (type >= GD_BYTES) {
        to->count = call_array(given, &size_name, NULL);
        to->items = to->count ? items_of(given, type) : "";
    } else {
        gd.get_variant_to_type_constructor(type)(to, given);
    }
    return true;
}

static void call_method(void *user_data, void *self, const gd_variant *const *given, int64_t count,
                        gd_variant *result, gd_call_error *error) {
    const method *called = user_data;
    argument arguments[MOST_ARGUMENTS] = {0};
    int32_t wanted = 0;
    while (called->signature[wanted]) wanted++;
    if (count != wanted) {
        int32_t kind = count > wanted ? GD_TOO_MANY_ARGUMENTS : GD_TOO_FEW_ARGUMENTS;
        *error = (gd_call_error){kind, 0, wanted};
        return;
    }
    for (int32_t k = 0; k < wanted; k++) {
        if (read_argument(called->signature[k], given[k], &arguments[k])) continue;
        *error = (gd_call_error){GD_INVALID_ARGUMENT, k, type_of(called->signature[k])};
        return;
    }
    called->run(self, arguments, result);
}

static gd_text new_name(const char *words) {
    gd_text name;
    gd.string_name_new_with_utf8_chars(&name, words);
    return name;
}

static void free_name(gd_text name) { gd.variant_get_ptr_destructor(GD_STRING_NAME)(&name); }

static void *create_instance(void *user_data, bool notifies) {
    static void *const NO_CALLBACKS[3];
    const native_class *class = user_data;
    instance *self = gd.mem_alloc(sizeof *self);
    if (!self) return NULL;
    *self = (instance){.world = class->has_world ? mfx_world_new(&host) : NULL};
    if (class->has_world && !self->world) {
        gd.mem_free(self);
        return NULL;
    }
    void *object = gd.classdb_construct_object2(&ref_counted_name);
    gd_text name = new_name(class->name);
    gd.object_set_instance(object, &name, self);
    gd.object_set_instance_binding(object, class, self, NO_CALLBACKS);
    free_name(name);
    return object;
}

static void destroy_instance(void *user_data, void *own) {
    instance *self = own;
    mfx_world_free(self->world);
    mfx_solids_free(self->solids);
    mfx_pack_free(self->pack);
    host.release(self->layouts);
    gd.mem_free(self);
}

static void register_class(const native_class *class) {
    gd_text class_name = new_name(class->name), empty = {0};
    gd_class_info info = {.is_exposed = true,
                          .create = create_instance,
                          .destroy = destroy_instance,
                          .user_data = class};
    gd.classdb_register_extension_class4(library, &class_name, &ref_counted_name, &info);
    gd_property_info anything = {GD_NIL, &empty, &empty, 0, &empty, GD_ANY_TYPE_USAGE};
    for (const method *each = class->methods; each->name; each++) {
        gd_text name = new_name(each->name);
        gd_method_info described = {&name,
                                    each,
                                    call_method,
                                    .flags = GD_NORMAL_METHOD | GD_VARARG_METHOD,
                                    .has_result = true,
                                    .result = &anything};
        gd.classdb_register_extension_class_method(library, &class_name, &described);
        free_name(name);
    }
    free_name(class_name);
}

/* Calls a method, with one argument or none. Its result replaces the object. */
static void follow_call(gd_variant *object, const char *method_name, const gd_variant *given) {
    gd_variant result;
    gd_text name = new_name(method_name);
    gd.variant_call(object, &name, &given, given != NULL, &result, &(gd_call_error){0});
    free_name(name);
    gd.variant_destroy(object);
    *object = result;
}

static gd_variant singleton(const char *words) {
    gd_variant found;
    gd_text name = new_name(words);
    wrap(&found, GD_OBJECT, &(void *){gd.global_get_singleton(&name)});
    free_name(name);
    return found;
}

/* When the editor first sees a project, it loads extensions, lists the files, and only then adds
 * scripts' loaders. So ours is added now, or a fresh clone would be exported without its packs. At
 * other times the editor is not running yet. */
static void add_loader_early(void) {
    gd_variant loop = singleton("Engine"), path;
    follow_call(&loop, "get_main_loop", NULL);
    if (!gd.variant_get_object_instance_id(&loop)) return;
    gd_variant loader = singleton("ResourceLoader");
    make_text(&path, "res://addons/motefx/motefx_loader.gd");
    follow_call(&loader, "load", &path);
    follow_call(&loader, "register", NULL);
    gd.variant_destroy(&loader);
    gd.variant_destroy(&path);
}

static void initialize(void *user_data, int32_t level) {
    if (level == GD_EDITOR_LEVEL) add_loader_early();
    if (level != GD_SCENE_LEVEL) return;
    ref_counted_name = new_name("RefCounted");
    size_name = new_name("size");
    resize_name = new_name("resize");
    append_name = new_name("append");
    for (int k = 0; CLASSES[k]; k++) register_class(CLASSES[k]);
}

static void deinitialize(void *user_data, int32_t level) {
    if (level != GD_SCENE_LEVEL) return;
    for (int k = 0; CLASSES[k]; k++) {
        gd_text name = new_name(CLASSES[k]->name);
        gd.classdb_unregister_extension_class(library, &name);
        free_name(name);
    }
    free_name(ref_counted_name);
    free_name(size_name);
    free_name(resize_name);
    free_name(append_name);
}

/* Godot reports an error if it is asked to free NULL. */
static void release(void *memory) {
    if (memory) gd.mem_free(memory);
}

MFX_API bool motefx_godot_init(gd_function (*find)(const char *), void *, gd_initialization *);

bool motefx_godot_init(gd_function (*find)(const char *), void *own, gd_initialization *setup) {
#define GD_FIND(result, name, ...)                                                                 \
    gd.name = (__typeof__(gd.name))find(#name);                                                    \
    if (!gd.name) return false;
    GD_FUNCTIONS(GD_FIND)
    library = own;
    host = (mfx_host){gd.mem_alloc, release};
    *setup = (gd_initialization){GD_SCENE_LEVEL, NULL, initialize, deinitialize};
    return true;
}
