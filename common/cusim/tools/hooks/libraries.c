/*
 * Wrappers for library functions that access the program's memory. Libraries are not instrumented,
 * so the linker's --wrap redirects the program's calls to here. cusim.mk lists the functions.
 */
#include <math.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>

#include "core/support.h"
#include "hooks.h"

EXPORTED void *__wrap_memmove(void *to, const void *from, size_t bytes) {
    on_range(from, bytes, READS, CALLER);
    on_range(to, bytes, WRITES, CALLER);
    return memmove(to, from, bytes);
}

EXPORTED void *__wrap_memset(void *to, int value, size_t bytes) {
    on_range(to, bytes, WRITES, CALLER);
    return memset(to, value, bytes);
}

#define SAME_AS(name) __attribute__((alias(#name)))
EXPORTED void *__wrap_memcpy(void *to, const void *from, size_t bytes) SAME_AS(__wrap_memmove);
EXPORTED void *__tsan_memcpy(void *to, const void *from, size_t bytes) SAME_AS(__wrap_memmove);
EXPORTED void *__tsan_memmove(void *to, const void *from, size_t bytes) SAME_AS(__wrap_memmove);
EXPORTED void *__tsan_memset(void *to, int value, size_t bytes) SAME_AS(__wrap_memset);

EXPORTED int __wrap_memcmp(const void *left, const void *right, size_t bytes) {
    on_range(left, bytes, READS, CALLER);
    on_range(right, bytes, READS, CALLER);
    return memcmp(left, right, bytes);
}

EXPORTED size_t __wrap_fread(void *to, size_t each, size_t count, FILE *file) {
    on_range(to, each * count, WRITES, CALLER);
    return fread(to, each, count, file);
}

EXPORTED size_t __wrap_fwrite(const void *from, size_t each, size_t count, FILE *file) {
    on_range(from, each * count, READS, CALLER);
    return fwrite(from, each, count, file);
}

// A host function can post a semaphore to tell another thread that it has run.
EXPORTED int __wrap_sem_post(sem_t *semaphore) {
    check_host_signal(semaphore, true);
    return sem_post(semaphore);
}

EXPORTED int __wrap_sem_wait(sem_t *semaphore) {
    int result = sem_wait(semaphore);
    if (result == 0) check_host_signal(semaphore, false);
    return result;
}

void cusim_copy(void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
}

// Placement new. gcc constructs a function's return value in place without instrumenting the store.
EXPORTED void *_ZnwmPv(size_t bytes, void *place) {
    if (kernel_is_running) on_range(place, bytes, WRITES, CALLER);
    return place;
}

// clang-format off
#define SETS(result) on_range(result, sizeof *(result), WRITES, CALLER)
#define MATHS(T, f) \
    EXPORTED void __wrap_sincos##f(T x, __typeof__(x) *sine, __typeof__(x) *cosine) { \
        SETS(sine), SETS(cosine), sincos##f(x, sine, cosine); \
    } \
    EXPORTED T __wrap_modf##f(T x, __typeof__(x) *whole) { return SETS(whole), modf##f(x, whole); } \
    EXPORTED T __wrap_frexp##f(T x, int *power) { return SETS(power), frexp##f(x, power); } \
    EXPORTED T __wrap_remquo##f(T x, T y, int *bits) { return SETS(bits), remquo##f(x, y, bits); }
MATHS(float, f)
MATHS(double, )
// clang-format on
