/* Choosing wider vector instructions at run time. */
#ifndef MFX_CPU_H
#define MFX_CPU_H

#include <stdbool.h>

/* Marks a function that may use AVX2. Call it only if mfx_has_avx2(). AVX2 does not bring fused
 * multiply-add with it, so the same source gives the same bits with and without the mark. */
#ifdef __x86_64__
#define MFX_AVX2 __attribute__((target("avx2")))
#else
#define MFX_AVX2
#endif

/* For a body that is compiled into both a marked function and a plain one. */
#define MFX_INLINE static inline __attribute__((always_inline))

/* Whether the processor has AVX2 and the system saves its registers. Quick after the first call. */
bool mfx_has_avx2(void);

#endif
