/* Every call of ISA-L's assembly goes through MS_ISAL, which gives its result. */
#pragma once

#if defined(__x86_64__)
#define MS_VECTOR_REGISTERS                                                                           \
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", \
        "xmm12", "xmm13", "xmm14", "xmm15"

/* It leaves the registers' upper halves in use, which slows the SSE code after it to a third. And 2.31
 * garbles those that Windows has every function preserve, so the caller has to save them itself. */
#define MS_ISAL(call)                                               \
    __extension__({                                                 \
        __typeof__(call) isal_result = (call);                      \
        __asm__ volatile("" ::: MS_VECTOR_REGISTERS);               \
        if (__builtin_cpu_supports("avx"))                          \
            __asm__ volatile("vzeroupper" ::: MS_VECTOR_REGISTERS); \
        isal_result;                                                \
    })
#else
#define MS_ISAL(call) (call)
#endif
