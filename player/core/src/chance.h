/* Chance as a hash of a particle's id and a salt, which Python works out from names. */
#ifndef MFX_CHANCE_H
#define MFX_CHANCE_H

#include "freestanding.h"

/* Turns consecutive numbers into unrelated ids, one to one. */
static inline uint32_t scramble(uint32_t id) {
    id *= 0x9E3779B1u;
    id ^= id >> 16;
    id *= 0x85EBCA6Bu;
    return id ^ (id >> 15);
}

/* A number from 0 up to 1. Each odd salt is a fresh draw. */
static inline float draw(uint32_t id, uint32_t salt) {
    return (float)(id * salt) * (float)((1 - 0x1p-23) / 0x1p32);
}

static inline float uniform(uint32_t id, uint32_t salt, double low, double high) {
    return draw(id, salt) * (float)(high - low) + (float)low;
}

/* An unrelated id for each value of `event`. */
static inline uint32_t id_at(uint32_t id, uint32_t event) {
    return scramble(id + scramble(event + 1));
}

/* The low 32 bits of a whole number that is not negative. */
static inline uint32_t low_bits(double whole) {
    return whole >= 0 && whole < 0x1p63 ? (uint32_t)(uint64_t)whole : 0;
}

#endif
