/* The three functions of the C library that the player uses, and that compilers call unasked. */
#ifndef MFX_FREESTANDING_H
#define MFX_FREESTANDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* -ffreestanding hides from the compiler what these do. The built-in forms let it inline them. */
#define memcpy __builtin_memcpy
#define memmove __builtin_memmove
#define memset __builtin_memset

#endif
