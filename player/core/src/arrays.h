/* Constants and 2D vector math. */
#ifndef MFX_ARRAYS_H
#define MFX_ARRAYS_H

#include "maths.h"

#define MFX_STEPS_PER_SECOND 60
#define MFX_STEP (1.0 / MFX_STEPS_PER_SECOND)
#define MFX_RADIANS (MFX_PI / 180)
#define MFX_TINY 1e-9
#define MFX_TINYF 1e-9f
/* In steps. Times that differ by less are the same instant. */
#define MFX_SLACK 1e-6
/* Particles are worked through in blocks this long, whose temporary columns fit on the stack. */
#define MFX_BLOCK 256

/* A whole number that is kept in a column of floats. */
typedef uint32_t __attribute__((may_alias)) mfx_word;

typedef struct mfx_vec {
    double x, y;
} mfx_vec;

static inline mfx_vec vec(double x, double y) { return (mfx_vec){x, y}; }
static inline mfx_vec add(mfx_vec a, mfx_vec b) { return vec(a.x + b.x, a.y + b.y); }
static inline mfx_vec sub(mfx_vec a, mfx_vec b) { return vec(a.x - b.x, a.y - b.y); }
static inline mfx_vec times(mfx_vec a, double k) { return vec(a.x * k, a.y * k); }
/* a + k b */
static inline mfx_vec along(mfx_vec a, mfx_vec b, double k) { return add(a, times(b, k)); }
static inline double dot(mfx_vec a, mfx_vec b) { return a.x * b.x + a.y * b.y; }
static inline double cross(mfx_vec a, mfx_vec b) { return a.x * b.y - a.y * b.x; }
static inline double length(mfx_vec a) { return mfx_sqrt(dot(a, a)); }
/* A quarter turn clockwise on screen. */
static inline mfx_vec clockwise(mfx_vec a) { return vec(-a.y, a.x); }
static inline double heading(mfx_vec a) { return mfx_atan2(a.y, a.x) / MFX_RADIANS; }

/* The same direction at length 1. A zero vector stays zero. */
static inline mfx_vec unit(mfx_vec a) {
    double size = mfx_max(length(a), MFX_TINY);
    return vec(a.x / size, a.y / size);
}

static inline mfx_vec direction(double degrees) {
    mfx_vec way;
    mfx_sincos(degrees * MFX_RADIANS, &way.y, &way.x);
    return way;
}

/* Turned by the angle whose `direction` is `way`. */
static inline mfx_vec turned(mfx_vec a, mfx_vec way) {
    return vec(a.x * way.x - a.y * way.y, a.x * way.y + a.y * way.x);
}

/* The same in single precision, which is how particles are stored. */
typedef struct mfx_vecf {
    float x, y;
} mfx_vecf;

static inline mfx_vecf vecf(float x, float y) { return (mfx_vecf){x, y}; }
static inline mfx_vecf addf(mfx_vecf a, mfx_vecf b) { return vecf(a.x + b.x, a.y + b.y); }
static inline mfx_vecf subf(mfx_vecf a, mfx_vecf b) { return vecf(a.x - b.x, a.y - b.y); }
static inline mfx_vecf timesf(mfx_vecf a, float k) { return vecf(a.x * k, a.y * k); }
static inline float dotf(mfx_vecf a, mfx_vecf b) { return a.x * b.x + a.y * b.y; }
static inline float lengthf(mfx_vecf a) { return mfx_sqrtf(dotf(a, a)); }
static inline mfx_vecf clockwisef(mfx_vecf a) { return vecf(-a.y, a.x); }
static inline float headingf(mfx_vecf a) { return mfx_atan2f(a.y, a.x) / (float)MFX_RADIANS; }
static inline mfx_vec wide(mfx_vecf a) { return vec(a.x, a.y); }
static inline mfx_vecf narrow(mfx_vec a) { return vecf((float)a.x, (float)a.y); }

static inline mfx_vecf unitf(mfx_vecf a) {
    float size = mfx_maxf(lengthf(a), MFX_TINYF);
    return vecf(a.x / size, a.y / size);
}

static inline mfx_vecf directionf(float degrees) {
    float s, c;
    mfx_sincosf(degrees * (float)MFX_RADIANS, &s, &c);
    return vecf(c, s);
}

static inline mfx_vecf turnedf(mfx_vecf a, mfx_vecf way) {
    return vecf(a.x * way.x - a.y * way.y, a.x * way.y + a.y * way.x);
}

/* NaN gives `low`. */
static inline double clamp(double x, double low, double high) {
    return mfx_min(mfx_max(x, low), high);
}

static inline float clampf(float x, float low, float high) {
    return mfx_minf(mfx_maxf(x, low), high);
}

/* Python's %, for a positive divisor. */
static inline double modulo(double x, double by) { return x - mfx_floor(x / by) * by; }
static inline float modulof(float x, float by) { return x - mfx_floorf(x / by) * by; }

/* The length of the block that starts at `start`, among `count` particles. */
static inline int32_t block_length(int32_t start, int32_t count) {
    return count - start < MFX_BLOCK ? count - start : MFX_BLOCK;
}

#endif
