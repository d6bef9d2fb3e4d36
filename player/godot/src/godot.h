/* The part of Godot's extension interface, as of version 4.4, that the add-on uses. The layouts and
 * the numbers are Godot's: `godot --headless --dump-gdextension-interface` writes them all. */
#ifndef MFX_GODOT_H
#define MFX_GODOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;

/* A String or a StringName. */
typedef struct gd_text {
    void *opaque;
} gd_text;

typedef enum gd_type {
    GD_NIL = 0,
    GD_BOOL = 1,
    GD_INT = 2,
    GD_FLOAT = 3,
    GD_STRING = 4,
    GD_RECT2 = 7,
    GD_STRING_NAME = 21,
    GD_OBJECT = 24,
    GD_ARRAY = 28,
    GD_BYTES = 29,
    GD_INT32S = 30,
    GD_INT64S = 31,
    GD_FLOAT32S = 32,
    GD_FLOAT64S = 33,
    GD_VECTOR2S = 35
} gd_type;

enum { GD_SCENE_LEVEL = 2, GD_EDITOR_LEVEL };
enum { GD_NORMAL_METHOD = 1, GD_VARARG_METHOD = 16 };
enum { GD_INVALID_ARGUMENT = 2, GD_TOO_MANY_ARGUMENTS, GD_TOO_FEW_ARGUMENTS };

typedef struct gd_call_error {
    int32_t error, argument, expected;
} gd_call_error;

typedef struct gd_initialization {
    int32_t lowest_level;
    void *user_data;
    void (*initialize)(void *user_data, int32_t level);
    void (*deinitialize)(void *user_data, int32_t level);
} gd_initialization;

typedef struct gd_class_info {
    bool is_virtual, is_abstract, is_exposed, is_runtime;
    const gd_text *icon;
    void *property_and_lifetime_callbacks[11];
    void *(*create)(void *user_data, bool notifies);
    void (*destroy)(void *user_data, void *instance);
    void *reload_and_virtual_callbacks[4];
    const void *user_data;
} gd_class_info;

typedef struct gd_property_info {
    int32_t type;
    const gd_text *name, *class_name;
    uint32_t hint;
    const gd_text *hint_text;
    uint32_t usage;
} gd_property_info;

enum { GD_ANY_TYPE_USAGE = 1 << 17 };

typedef struct gd_method_info {
    const gd_text *name;
    const void *user_data;
    void (*call)(void *user_data, void *instance, const gd_variant *const *arguments, int64_t count,
                 gd_variant *result, gd_call_error *);
    void *typed_call;
    uint32_t flags;
    bool has_result;
    const gd_property_info *result;
    int32_t result_metadata;
    uint32_t argument_count;
    void *arguments, *argument_metadata;
    uint32_t default_count;
    void *defaults;
} gd_method_info;

typedef void (*gd_function)(void);
typedef void (*gd_converter)(void *to, const void *from);
typedef void (*gd_destructor)(void *value);
typedef void *(*gd_unwrapper)(const gd_variant *);

/* Each function's result, the name that Godot gives it out under, and its parameters. */
#define GD_FUNCTIONS(F)                                                                            \
    F(void *, mem_alloc, size_t)                                                                   \
    F(void, mem_free, void *)                                                                      \
    F(void, string_new_with_utf8_chars, gd_text *, const char *)                                   \
    F(void, string_name_new_with_utf8_chars, gd_text *, const char *)                              \
    F(gd_type, variant_get_type, const gd_variant *)                                               \
    F(uint64_t, variant_get_object_instance_id, const gd_variant *)                                \
    F(void, variant_construct, gd_type, gd_variant *, const gd_variant *const *, int32_t,          \
      gd_call_error *)                                                                             \
    F(void, variant_call, const gd_variant *, const gd_text *, const gd_variant *const *, int64_t, \
      gd_variant *, gd_call_error *)                                                               \
    F(void, variant_destroy, gd_variant *)                                                         \
    F(gd_destructor, variant_get_ptr_destructor, gd_type)                                          \
    F(gd_unwrapper, variant_get_ptr_internal_getter, gd_type)                                      \
    F(gd_converter, get_variant_from_type_constructor, gd_type)                                    \
    F(gd_converter, get_variant_to_type_constructor, gd_type)                                      \
    F(void *, packed_byte_array_operator_index, void *, int64_t)                                   \
    F(void *, packed_float32_array_operator_index, void *, int64_t)                                \
    F(void *, packed_float64_array_operator_index, void *, int64_t)                                \
    F(void *, packed_vector2_array_operator_index, void *, int64_t)                                \
    F(const void *, packed_byte_array_operator_index_const, const void *, int64_t)                 \
    F(const void *, packed_int32_array_operator_index_const, const void *, int64_t)                \
    F(const void *, packed_int64_array_operator_index_const, const void *, int64_t)                \
    F(const void *, packed_float64_array_operator_index_const, const void *, int64_t)              \
    F(void *, global_get_singleton, const gd_text *)                                               \
    F(void *, object_get_instance_from_id, uint64_t)                                               \
    F(void *, object_get_instance_binding, void *, const void *token, const void *callbacks)       \
    F(void, object_set_instance_binding, void *, const void *token, void *, const void *callbacks) \
    F(void, object_set_instance, void *, const gd_text *, void *)                                  \
    F(void *, classdb_construct_object2, const gd_text *)                                          \
    F(void, classdb_register_extension_class4, void *library, const gd_text *,                     \
      const gd_text *parent, const gd_class_info *)                                                \
    F(void, classdb_register_extension_class_method, void *library, const gd_text *,               \
      const gd_method_info *)                                                                      \
    F(void, classdb_unregister_extension_class, void *library, const gd_text *)

typedef struct gd_interface {
#define GD_DECLARE(result, name, ...) result (*(name))(__VA_ARGS__);
    GD_FUNCTIONS(GD_DECLARE)
} gd_interface;

#endif
