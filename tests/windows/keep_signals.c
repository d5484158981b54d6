/* For Linux, to be preloaded into Wine. When PoCL compiles, its LLVM would take over the signals by which
 * Wine stops its threads, and the process would die as it exits. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <string.h>

int sigaction(int number, const struct sigaction *action, struct sigaction *before)
{
    __typeof__(sigaction) *real = dlsym(RTLD_NEXT, "sigaction");
    Dl_info caller;
    int by_llvm = dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "libLLVM");
    return real(number, by_llvm ? NULL : action, before);
}
