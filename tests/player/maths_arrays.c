/* Applies each of the player's mathematical functions to arrays, for test_maths.py. */
#include "maths.h"
#include "motefx.h"

#define OVER_ARRAYS(name, type, result)                                                            \
    MFX_API void name##_of(const type *a, const type *b, type *restrict out, int count) {          \
        for (int i = 0; i < count; i++) out[i] = result;                                           \
    }

static inline float sincosf_part(float radians, bool cosine) {
    float s, c;
    mfx_sincosf(radians, &s, &c);
    return cosine ? c : s;
}

OVER_ARRAYS(sin_float64, double, mfx_sin(a[i]))
OVER_ARRAYS(cos_float64, double, mfx_cos(a[i]))
OVER_ARRAYS(exp_float64, double, mfx_exp(a[i]))
OVER_ARRAYS(log_float64, double, mfx_log(a[i]))
OVER_ARRAYS(power_float64, double, mfx_pow(a[i], b[i]))
OVER_ARRAYS(arctan2_float64, double, mfx_atan2(a[i], b[i]))
OVER_ARRAYS(fmod_float64, double, mfx_fmod(a[i], b[i]))
OVER_ARRAYS(sqrt_float64, double, mfx_sqrt(a[i]))
OVER_ARRAYS(floor_float64, double, mfx_floor(a[i]))
OVER_ARRAYS(ceil_float64, double, mfx_ceil(a[i]))
OVER_ARRAYS(rint_float64, double, mfx_rint(a[i]))
OVER_ARRAYS(sin_float32, float, sincosf_part(a[i], false))
OVER_ARRAYS(cos_float32, float, sincosf_part(a[i], true))
OVER_ARRAYS(exp_float32, float, mfx_expf(a[i]))
OVER_ARRAYS(arctan2_float32, float, mfx_atan2f(a[i], b[i]))
OVER_ARRAYS(sqrt_float32, float, mfx_sqrtf(a[i]))
OVER_ARRAYS(floor_float32, float, mfx_floorf(a[i]))
OVER_ARRAYS(ceil_float32, float, mfx_ceilf(a[i]))
OVER_ARRAYS(rint_float32, float, mfx_rintf(a[i]))

MFX_API void move_bytes(void *to, const void *from, size_t size) { memmove(to, from, size); }
