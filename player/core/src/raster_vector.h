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
    typedef short shorts __attribute__((vector_size(4 * LANES)));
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

#endif
