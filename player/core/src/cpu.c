#include "cpu.h"

#ifdef __x86_64__

#include <cpuid.h>

static bool detect_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) return false;
    const unsigned sse_and_avx_registers = 6;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & sse_and_avx_registers) != sse_and_avx_registers) return false;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}

bool mfx_has_avx2(void) {
    /* Asking takes microseconds in a virtual machine, so the answer is kept. */
    static int known = -1;
    int answer = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (answer < 0) {
        answer = detect_avx2();
        __atomic_store_n(&known, answer, __ATOMIC_RELAXED);
    }
    return answer;
}

#else

bool mfx_has_avx2(void) { return false; }

#endif
