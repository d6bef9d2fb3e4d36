/* Vectors of LANES pixels, in the extensions that gcc and clang share. The file that includes this
 * defines LANES, and VECTOR_TARGET as the attribute that allows instructions that wide. */
#ifndef MFX_RASTER_VECTOR_H
#define MFX_RASTER_VECTOR_H

#include "cpu.h"
#include "freestanding.h"

#define VECTOR MFX_INLINE VECTOR_TARGET

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));
typedef uint16_t pairs __attribute__((vector_size(4 * LANES))); /* two numbers to a pixel */
typedef short shorts __attribute__((vector_size(4 * LANES)));
typedef uint8_t bytes __attribute__((vector_size(4 * LANES)));

VECTOR ints lane_numbers(void) {
    ints numbers = {0};
    for (int lane = 0; lane < LANES; lane++) numbers[lane] = lane;
    return numbers;
}

VECTOR floats all(float value) { return value - (floats){0}; }
VECTOR floats to_floats(ints whole) { return __builtin_convertvector(whole, floats); }
VECTOR ints truncated(floats value) { return __builtin_convertvector(value, ints); }

VECTOR floats choose(ints mask, floats yes, floats no) {
    return (floats)((mask & (ints)yes) | (~mask & (ints)no));
}

/* These give `b` if either is NaN, so `clamped` is always within bounds. */
VECTOR floats least(floats a, floats b) { return choose(a < b, a, b); }
VECTOR floats greatest(floats a, floats b) { return choose(a > b, a, b); }
VECTOR floats clamped(floats value, float low, float high) {
    return least(greatest(value, all(low)), all(high));
}

/* From 0 to `high`. */
VECTOR ints clamped_whole(ints value, int32_t high) {
    ints is_over = value > high;
    value = (is_over & high) | (~is_over & value);
    return value & (value > 0);
}

VECTOR ints ceiling(floats value) {
    ints whole = truncated(value);
    return whole - (to_floats(whole) < value); /* true is -1 */
}

VECTOR ints floored(floats value) { return -ceiling(-value); }
VECTOR floats absolute(floats value) { return (floats)((ints)value & INT32_MAX); }

VECTOR floats root(floats value) {
    for (int lane = 0; lane < LANES; lane++) value[lane] = __builtin_sqrtf(value[lane]);
    return value;
}

VECTOR bool any(ints mask) {
#if LANES == 8
    return __builtin_ia32_movmskps256((floats)mask);
#else
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

/* For two rows of LANES / 2 pixels: each one's neighbors in its square of four. */
#if LANES == 4
VECTOR floats beside(floats v) { return __builtin_shufflevector(v, v, 1, 0, 3, 2); }
VECTOR floats above_or_below(floats v) { return __builtin_shufflevector(v, v, 2, 3, 0, 1); }
#else
VECTOR floats beside(floats v) { return __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6); }
VECTOR floats above_or_below(floats v) {
    return __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
}
#endif

VECTOR words gather(const uint32_t *table, const uint32_t *indexes) {
    words found = {0};
    for (int lane = 0; lane < LANES; lane++) found[lane] = table[indexes[lane]];
    return found;
}

VECTOR pairs paired(words first, words second) { return (pairs)(first | second << 16); }

#if LANES == 4
#define EACH_PAIR(a, b) a, b, 2 + (a), 2 + (b), 4 + (a), 4 + (b), 6 + (a), 6 + (b)
#else
#define EACH_PAIR(a, b)                                                                            \
    a, b, 2 + (a), 2 + (b), 4 + (a), 4 + (b), 6 + (a), 6 + (b), 8 + (a), 8 + (b), 10 + (a),        \
        10 + (b), 12 + (a), 12 + (b), 14 + (a), 14 + (b)
#endif

VECTOR pairs swapped(pairs p) { return __builtin_shufflevector(p, p, EACH_PAIR(1, 0)); }
VECTOR pairs first_twice(pairs p) { return __builtin_shufflevector(p, p, EACH_PAIR(0, 0)); }
VECTOR pairs second_twice(pairs p) { return __builtin_shufflevector(p, p, EACH_PAIR(1, 1)); }

/* value * share / 65,536, rounded down. */
VECTOR pairs scaled(pairs value, pairs share) {
#ifdef __x86_64__ /* one instruction, which compilers often fail to find */
#if LANES == 8
    return (pairs)__builtin_ia32_pmulhuw256((shorts)value, (shorts)share);
#else
    return (pairs)__builtin_ia32_pmulhuw128((shorts)value, (shorts)share);
#endif
#else
    typedef uint32_t wide __attribute__((vector_size(8 * LANES)));
    wide product = __builtin_convertvector(value, wide) * __builtin_convertvector(share, wide);
    return __builtin_convertvector(product >> 16, pairs);
#endif
}

VECTOR words saturating_sum(words a, words b) {
    bytes sum = (bytes)a + (bytes)b;
    return (words)(sum | (bytes)(sum < (bytes)a));
}

VECTOR pairs saturating_difference(pairs a, pairs b) { return (a - b) & (pairs)(a > b); }

/* The first number of each pair from one, and the second from the other. */
VECTOR pairs halves(pairs first, pairs second) {
    return __builtin_shufflevector(first, second, EACH_PAIR(0, 2 * LANES + 1));
}

/* Each pixel's byte number `n`, four times over. */
#define FOUR(n) n, n, n, n
#define EACH_OF_FOUR(n) FOUR(n), FOUR(4 + (n)), FOUR(8 + (n)), FOUR(12 + (n))
#if LANES == 4 /* SSE2 cannot shuffle bytes */
#define EACH_BYTE(value, n) (((words)(value) >> 8 * (n) & 255) * 0x01010101)
#else
#define EACH_BYTE(value, n)                                                                        \
    (words) __builtin_shufflevector((bytes)(value), (bytes)(value), EACH_OF_FOUR(n),               \
                                    EACH_OF_FOUR(16 + (n)))
#endif

/* For each pair of signed numbers, the sum of its two products. */
VECTOR ints sum_of_products(pairs a, pairs b) {
#if LANES == 8
    return __builtin_ia32_pmaddwd256((shorts)a, (shorts)b);
#elif defined(__x86_64__)
    return __builtin_ia32_pmaddwd128((shorts)a, (shorts)b);
#else
    return ((ints)((words)a << 16) >> 16) * ((ints)((words)b << 16) >> 16) +
           ((ints)a >> 16) * ((ints)b >> 16);
#endif
}

/* The same for pairs of bytes, of which only `values` are signed. The sums must fit in 16 bits. */
VECTOR pairs sum_of_byte_products(words weights, words values) {
#if LANES == 8
    typedef char chars __attribute__((vector_size(4 * LANES)));
    return (pairs)__builtin_ia32_pmaddubsw256((chars)weights, (chars)values);
#else
    pairs even = (pairs)((shorts)((pairs)values << 8) >> 8), odd = (pairs)((shorts)values >> 8);
    return ((pairs)weights & 255) * even + ((pairs)weights >> 8) * odd;
#endif
}

typedef uint32_t four_pixels __attribute__((vector_size(16)));

/* Four pixels of the upper row and, with eight lanes, four of the lower. */
VECTOR words load_rows(const uint8_t *upper, const uint8_t *lower) {
    four_pixels first;
    memcpy(&first, upper, sizeof first);
#if LANES == 4
    (void)lower;
    return first;
#else
    four_pixels second;
    memcpy(&second, lower, sizeof second);
    return __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7);
#endif
}

VECTOR void store_rows(uint8_t *upper, uint8_t *lower, words pixels) {
    four_pixels first = __builtin_shufflevector(pixels, pixels, 0, 1, 2, 3);
    memcpy(upper, &first, sizeof first);
#if LANES == 4
    (void)lower;
#else
    four_pixels second = __builtin_shufflevector(pixels, pixels, 4, 5, 6, 7);
    memcpy(lower, &second, sizeof second);
#endif
}

/* LANES / 2 pixels of each row. */
VECTOR words load_halves(const uint8_t *upper, const uint8_t *lower) {
#if LANES == 4
    words pixels;
    memcpy(&pixels, upper, 8);
    memcpy((uint8_t *)&pixels + 8, lower, 8);
    return pixels;
#else
    return load_rows(upper, lower);
#endif
}

VECTOR void store_halves(uint8_t *upper, uint8_t *lower, words pixels) {
    memcpy(upper, &pixels, sizeof pixels / 2);
    memcpy(lower, (uint8_t *)&pixels + sizeof pixels / 2, sizeof pixels / 2);
}

#endif
