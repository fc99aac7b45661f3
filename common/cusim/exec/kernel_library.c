/* Library functions that a kernel can call: printf, assert, traps, fences and atomics. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/kernel_output.h"
#include "core/support.h"
#include "core/tool_events.h"
#include "stops.h"

#define DIGITS "0123456789"

enum { ATOMICS_PER_TURN = 4096 }; // a thread that spins on an atomic must let the others run

// A GPU's printf knows %[flags][width][.precision][size]type, with fewer choices than C's.
static int count_arguments(const char *format, CusimSite site) {
    int count = 0;
    for (const char *at = format; (at = strchr(at, '%')); at += *at != '\0') {
        const char *start = at++;
        at += strspn(at, "# 0+-");
        count += *at == '*';
        at += *at == '*' ? 1 : strspn(at, DIGITS);
        if (*at == '.') at += 1 + strspn(at + 1, DIGITS);
        at += strncmp(at, "ll", 2) == 0 ? 2 : *at == 'h' || *at == 'l';
        if (*at == '\0' || *at == '%') continue;
        if (!strchr("cdiouxXpeEfgGaAs", *at))
            check_bad_format(start, (size_t)(at - start) + strspn(at, "*hlLjztq") + 1, site);
        count++;
    }
    return count;
}

int cusim_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int result = -1;
    if (!cusim_in_kernel()) {
        result = vprintf(format, arguments);
    } else if (format) {
        result = count_arguments(format, __builtin_return_address(0));
        buffer_kernel_output(format, arguments);
    }
    va_end(arguments);
    return result;
}

// The linker sends the program's failed assertions here.
_Noreturn void __real___assert_fail(const char *text, const char *file, unsigned line,
                                    const char *function);
EXPORTED void __wrap___assert_fail(const char *text, const char *file, unsigned line,
                                   const char *function) {
    if (!cusim_in_kernel()) __real___assert_fail(text, file, line, function);
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            file, line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
            threadIdx.z, text);
    abort_with(cudaErrorAssert);
}

void cusim_trap(void) {
    if (!cusim_in_kernel()) abort();
    abort_with(cudaErrorLaunchFailure);
}

void cusim_grid_dependency(bool waits) {
    check_grid_dependency(waits);
}

void cusim_fence(bool is_block_scope) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    check_fence(is_block_scope);
    check_thread_syncs();
}

void cusim_atomic(const void *address, size_t bytes, CusimAtomicKind kind) {
    static __thread unsigned count;
    if (checks_are_on)
        check_atomic(address, bytes, kind, __builtin_return_address(0), __builtin_frame_address(0));
    else if (++count % ATOMICS_PER_TURN == 0)
        cusim_yield();
}
