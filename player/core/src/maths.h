/* The player's own mathematics, which gives the same bits on every platform.
 *
 * The double functions are within 4 units in the last place (ULP) of the true value, and the float
 * ones within 3. The float ones are inline and have no branches, so that loops over them vectorize.
 * Each is a Taylor series over a reduced range.
 */
#ifndef MFX_MATHS_H
#define MFX_MATHS_H

#include "freestanding.h"

#define MFX_PI 3.14159265358979323846
#define MFX_TAU (2 * MFX_PI)
#define MFX_INFINITY __builtin_inff()
#define MFX_NAN __builtin_nanf("")

/* Beyond a million radians, the angle is off by up to one ULP of itself. */
void mfx_sincos(double radians, double *s, double *c);
double mfx_sin(double radians);
double mfx_cos(double radians);
double mfx_exp(double x);
double mfx_log(double x);
double mfx_pow(double base, double exponent);
double mfx_atan2(double y, double x);

static inline uint64_t mfx_bits(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline uint32_t mfx_bitsf(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double mfx_from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline float mfx_from_bitsf(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline double mfx_sqrt(double x) { return __builtin_sqrt(x); }
static inline float mfx_sqrtf(float x) { return __builtin_sqrtf(x); }
static inline double mfx_abs(double x) { return __builtin_fabs(x); }
static inline float mfx_absf(float x) { return __builtin_fabsf(x); }
static inline double mfx_copysign(double x, double sign) { return __builtin_copysign(x, sign); }
static inline float mfx_copysignf(float x, float sign) { return __builtin_copysignf(x, sign); }

/* These give `b` if either is NaN, so mfx_min(mfx_max(x, low), high) is always within bounds. */
static inline double mfx_min(double a, double b) { return a < b ? a : b; }
static inline double mfx_max(double a, double b) { return a > b ? a : b; }
static inline float mfx_minf(float a, float b) { return a < b ? a : b; }
static inline float mfx_maxf(float a, float b) { return a > b ? a : b; }

/* The nearest whole number, and the even one of two. From 2^52 up, doubles have no fraction, so
 * adding that much rounds it away. Baseline x86-64 has no instruction for this. */
static inline double mfx_rint(double x) {
    double size = mfx_abs(x), rounded = (size + 0x1p52) - 0x1p52;
    return mfx_copysign(size < 0x1p52 ? rounded : size, x);
}

static inline float mfx_rintf(float x) {
    float size = mfx_absf(x), rounded = (size + 0x1p23f) - 0x1p23f;
    return mfx_copysignf(size < 0x1p23f ? rounded : size, x);
}

static inline double mfx_floor(double x) {
    double nearest = mfx_rint(x);
    return nearest - (nearest > x ? 1.0 : 0.0);
}

static inline float mfx_floorf(float x) {
    float nearest = mfx_rintf(x);
    return nearest - (nearest > x ? 1.0f : 0.0f);
}

static inline double mfx_ceil(double x) { return -mfx_floor(-x); }
static inline float mfx_ceilf(float x) { return -mfx_floorf(-x); }

/* The exact remainder, by long division. It has the sign of `x`, as in C and unlike Python's %. */
static inline double mfx_fmod(double x, double y) {
    double rest = mfx_abs(x), divisor = mfx_abs(y);
    if (!(rest < MFX_INFINITY && divisor > 0)) return MFX_NAN;
    if (rest < divisor) return x;
    double step = divisor;
    while (step * 2 <= rest) step *= 2;
    while (step >= divisor) {
        if (rest >= step) rest -= step;
        step *= 0.5;
    }
    return mfx_copysign(rest, x);
}

static inline void mfx_sincosf(float radians, float *s, float *c) {
    /* Whole quarter turns are taken off in double precision. Their count is in the low bits. */
    double shifted = (double)radians * (2 / MFX_PI) + 0x1.8p52;
    uint32_t quarters = (uint32_t)mfx_bits(shifted);
    float x = (float)((double)radians - (shifted - 0x1.8p52) * (MFX_PI / 2));
    x = mfx_minf(0.8f, mfx_maxf(-0.8f, x)); /* for angles too large to reduce; NaN passes */
    float x2 = x * x;
    float odd = -1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040 + x2 * (1.0f / 362880)));
    float even = 1.0f / 24 + x2 * (-1.0f / 720 + x2 * (1.0f / 40320 + x2 * (-1.0f / 3628800)));
    float sine = x + x * x2 * odd, cosine = 1 + x2 * (-0.5f + x2 * even);
    bool swapped = quarters & 1;
    *s = mfx_from_bitsf(mfx_bitsf(swapped ? cosine : sine) ^ ((quarters & 2) << 30));
    *c = mfx_from_bitsf(mfx_bitsf(swapped ? sine : cosine) ^ (((quarters + 1) & 2) << 30));
}

static inline float mfx_expf(float x) {
    /* e^x is 2^k e^r, with |r| at most ln(2) / 2. The first part of ln(2) times k is exact. */
    x = mfx_minf(89.0f, mfx_maxf(-104.0f, x));
    float shifted = x * 1.44269504f + 0x1.8p23f, k = shifted - 0x1.8p23f;
    float r = (x - k * 0x1.62ep-1f) - k * 0x1.0bfbe8p-15f;
    float high = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720 + r * (1.0f / 5040)));
    float series = 1 + (r + r * r * (0.5f + r * (1.0f / 6 + r * high)));
    /* 2^k is made as two factors, so that the product overflows and underflows as it should. */
    uint32_t biased = mfx_bitsf(shifted) - mfx_bitsf(0x1.8p23f) + 2 * 127, half = biased / 2;
    return series * mfx_from_bitsf(half << 23) * mfx_from_bitsf((biased - half) << 23);
}

static inline float mfx_atan2f(float y, float x) {
    float across = mfx_absf(x), up = mfx_absf(y);
    bool steep = up > across;
    float ratio = (steep ? across : up) / (steep ? up : across);
    ratio = up == across ? (up == 0 ? 0.0f : 1.0f) : ratio; /* 0/0, and infinity over itself */
    /* Past a half, the angle is measured back from the diagonal. */
    bool far = ratio > 0.5f;
    float t = far ? (ratio - 1) / (ratio + 1) : ratio, t2 = t * t;
    float high = 1.0f / 13 + t2 * (-1.0f / 15 + t2 * (1.0f / 17 + t2 * (-1.0f / 19 + t2 / 21)));
    float middle = -1.0f / 7 + t2 * (1.0f / 9 + t2 * (-1.0f / 11 + t2 * high));
    float angle = t + t * t2 * (-1.0f / 3 + t2 * (1.0f / 5 + t2 * middle));
    angle += far ? (float)(MFX_PI / 4) : 0.0f;
    angle = steep ? (float)(MFX_PI / 2) - angle : angle;
    angle = mfx_bitsf(x) >> 31 ? (float)MFX_PI - angle : angle;
    return mfx_copysignf(angle, y);
}

#endif
