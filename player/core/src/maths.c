#include "maths.h"

/* Constants in parts. All but the last have 32 bits, so their whole multiples are exact. */
static const double HALF_PI[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                 0x1.3198a2e037073p-69};
static const double LN2[] = {0x1.62e42fee00000p-1, 0x1.a39ef35793c76p-33};

/* The sum of two doubles, which holds twice the digits of one. */
typedef struct {
    double high, low;
} precise;

static precise exact_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (precise){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* Halves whose products with other halves are exact (Dekker's method). */
static precise halves(double x) {
    double scaled = x * (0x1p27 + 1), high = scaled - (scaled - x);
    return (precise){high, x - high};
}

static precise exact_product(double a, double b) {
    precise p = halves(a), q = halves(b);
    double product = a * b;
    double error = (p.high * q.high - product) + p.high * q.low + p.low * q.high;
    return (precise){product, error + p.low * q.low};
}

/* terms[0] + terms[1] x + terms[2] x^2 + ... */
static inline double polynomial(double x, const double *terms, int count) {
    double sum = terms[count - 1];
    for (int i = count - 2; i >= 0; i--) sum = sum * x + terms[i];
    return sum;
}

#define POLYNOMIAL(x, terms) polynomial(x, terms, sizeof(terms) / sizeof((terms)[0]))

/* x/3 + x^2/5 + x^3/7 + ..., which the series of both atan and atanh contain. */
static double odd_series(double x) {
    static const double terms[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13,
                                   1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};
    return x * POLYNOMIAL(x, terms);
}

void mfx_sincos(double radians, double *s, double *c) {
    static const double odd[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    static const double even[] = {
        -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
        -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    if (!(mfx_abs(radians) < 0x1p21)) radians = mfx_fmod(radians, MFX_TAU);
    double shifted = radians * (2 / MFX_PI) + 0x1.8p52, k = shifted - 0x1.8p52;
    uint64_t quarters = mfx_bits(shifted);
    double x = ((radians - k * HALF_PI[0]) - k * HALF_PI[1]) - k * HALF_PI[2], x2 = x * x;
    double sine = x + x * x2 * POLYNOMIAL(x2, odd), cosine = 1 + x2 * POLYNOMIAL(x2, even);
    double first = quarters & 1 ? cosine : sine, second = quarters & 1 ? -sine : cosine;
    *s = quarters & 2 ? -first : first;
    *c = quarters & 2 ? -second : second;
}

double mfx_sin(double radians) {
    double s, c;
    mfx_sincos(radians, &s, &c);
    return s;
}

double mfx_cos(double radians) {
    double s, c;
    mfx_sincos(radians, &s, &c);
    return c;
}

static double power_of_two(int exponent) {
    return mfx_from_bits((uint64_t)(exponent + 1023) << 52);
}

static double precise_exp(precise x) {
    static const double terms[] = {1.0 / 2,        1.0 / 6,         1.0 / 24,
                                   1.0 / 120,      1.0 / 720,       1.0 / 5040,
                                   1.0 / 40320,    1.0 / 362880,    1.0 / 3628800,
                                   1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    if (!(x.high < 710)) return x.high * MFX_INFINITY;
    if (x.high < -746) return 0;
    /* e^x is 2^k e^r. Two factors make 2^k, so that the product overflows and underflows well. */
    int k = (int)mfx_rint(x.high * 1.4426950408889634);
    double r = (x.high - k * LN2[0]) + (x.low - k * LN2[1]);
    double series = 1 + (r + r * r * POLYNOMIAL(r, terms));
    return series * power_of_two(k / 2) * power_of_two(k - k / 2);
}

double mfx_exp(double x) { return precise_exp((precise){x, 0}); }

/* For a finite `x` above zero. It is 2^k m with m near 1, and ln(m) = 2 atanh((m-1) / (m+1)). */
static precise precise_log(double x) {
    int k = 0;
    if (x < 0x1p-1022) {
        x *= 0x1p54;
        k = -54;
    }
    k += (int)(mfx_bits(x) >> 52) - 1023;
    double m = mfx_from_bits((mfx_bits(x) << 12 >> 12) | mfx_bits(1));
    if (m > 1.4142) {
        m *= 0.5;
        k++;
    }
    precise below = exact_sum(m, 1);
    double s = (m - 1) / below.high;
    precise check = exact_product(s, below.high);
    double s_error = ((m - 1 - check.high) - check.low - s * below.low) / below.high;
    precise lead = exact_sum(k * LN2[0], 2 * s);
    double rest = 2 * (s * odd_series(s * s) + s_error * (1 + s * s)) + k * LN2[1];
    return exact_sum(lead.high, lead.low + rest);
}

double mfx_log(double x) {
    if (x == 0) return -MFX_INFINITY;
    if (x < 0) return MFX_NAN;
    return x < MFX_INFINITY ? precise_log(x).high : x;
}

double mfx_pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (exponent == 1) return base;
    if (exponent == 2) return base * base;
    double size = mfx_abs(base), sign = 1;
    bool ordinary = size > 0 && size < MFX_INFINITY;
    if (mfx_floor(exponent) != exponent) {
        if (base < 0 && (ordinary || exponent != exponent)) return MFX_NAN;
    } else if (mfx_floor(exponent / 2) != exponent / 2) {
        sign = mfx_copysign(1, base);
    }
    if (size == 1) return sign;
    if (!ordinary || mfx_abs(exponent) > 0x1p900) return sign * mfx_exp(exponent * mfx_log(size));
    precise logarithm = precise_log(size), power = exact_product(exponent, logarithm.high);
    power.low += exponent * logarithm.low;
    return sign * precise_exp(power);
}

double mfx_atan2(double y, double x) {
    static const double atan_of_quarters[] = {0, 0.24497866312686414, 0.4636476090008061,
                                              0.6435011087932844, MFX_PI / 4};
    if (x != x || y != y) return MFX_NAN;
    double across = mfx_abs(x), up = mfx_abs(y);
    double ratio = up == across ? up != 0 : mfx_min(up, across) / mfx_max(up, across);
    /* The angle is measured from a known one nearby, so that a short series is enough. */
    int k = (int)(ratio * 4 + 0.25);
    double known = k * 0.25, t = (ratio - known) / (1 + ratio * known);
    double angle = atan_of_quarters[k] + (t + t * odd_series(-t * t));
    if (up > across) angle = MFX_PI / 2 - angle;
    if (mfx_bits(x) >> 63) angle = MFX_PI - angle;
    return mfx_copysign(angle, y);
}
