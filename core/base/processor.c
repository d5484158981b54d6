#include "core/base/processor.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

gboolean ms_processor_has(MsIsa isa)
{
    switch (isa) {
#if defined(__x86_64__)
    case MS_ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               __builtin_cpu_supports("bmi2");
    case MS_ISA_AVX512:
        return ms_processor_has(MS_ISA_AVX2) && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vnni");
#elif defined(__aarch64__)
    case MS_ISA_NEON:
        return TRUE;
#if defined(__ARM_FEATURE_DOTPROD)
    /* The compiler's own baseline has it, as for every Arm Mac. */
    case MS_ISA_DOTPROD:
        return TRUE;
#elif defined(__linux__)
    case MS_ISA_DOTPROD:
        return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#endif
#endif
    default:
        return isa == MS_ISA_PORTABLE;
    }
}
