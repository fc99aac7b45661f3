#include "kernel_library.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "checks.h"
#include "launch.h"
#include "report.h"
#include "support.h"

#define DIGITS "0123456789"

enum {
    MOST_HELD_BYTES = 1 << 20, // a GPU drops what does not fit; we print it early
    ATOMICS_A_TURN = 4096      // a thread that spins on an atomic must let the others run
};

static pthread_mutex_t output_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static FILE *held_output;
static char *held_text;
static size_t held_bytes;

void flush_kernel_output(void) {
    pthread_mutex_lock(&output_lock);
    if (held_output) {
        fclose(held_output);
        held_output = NULL;
        fwrite(held_text, 1, held_bytes, stdout);
        free(held_text);
    }
    pthread_mutex_unlock(&output_lock);
}

static void hold_output(const char *format, va_list arguments) {
    pthread_mutex_lock(&output_lock);
    if (!held_output) held_output = open_memstream(&held_text, &held_bytes);
    if (!held_output) stop_too_large();
    vfprintf(held_output, format, arguments);
    if (ftell(held_output) > MOST_HELD_BYTES) flush_kernel_output();
    pthread_mutex_unlock(&output_lock);
}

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
        hold_output(format, arguments);
    }
    va_end(arguments);
    return result;
}

// A GPU usually loses this output. Losing it here without a word would only puzzle.
__attribute__((destructor)) static void print_forgotten_output(void) {
    if (!held_output) return;
    flush_kernel_output();
    fflush(stdout);
    fputs("cusim: warning: the program ended without waiting for a kernel that prints, so a GPU "
          "may print nothing.\n  Call cudaDeviceSynchronize() before it ends.\n",
          stderr);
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
    abort_kernel(cudaErrorAssert);
}

void cusim_trap(void) {
    if (!cusim_in_kernel()) abort();
    abort_kernel(cudaErrorLaunchFailure);
}

static __thread long long first_reading;
static __thread unsigned last_reader;

void forget_clock_readings(void) {
    first_reading = 0;
}

// One tick is a nanosecond of the host's time.
static long long read_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    check_progress();
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// Reading the host's clock takes longer than a thread's whole work. So in fast mode the threads of
// a block start together, as on a GPU: each one's first reading is that of the first among them.
long long cusim_clock(void) {
    if (checks_are_on || !cusim_in_kernel() || cusim_block_has_waited) return read_clock();
    bool has_read_before = first_reading != 0 && last_reader == thread_number();
    last_reader = thread_number();
    if (first_reading == 0) first_reading = read_clock();
    return has_read_before ? read_clock() : first_reading;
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
    else if (++count % ATOMICS_A_TURN == 0)
        cusim_yield();
}
