/* Read before a step, this makes it take the GPU's branches on the simulator, with given times.
 *
 * GIVEN_USEC is a list of numbers. Each look at the host's clock moves it on by the next one, and
 * each cudaEventElapsedTime answers with the next one. GIVEN_INTEGRATED makes the card integrated.
 */
#ifndef TESTS_STEPS_GIVEN_GPU_H
#define TESTS_STEPS_GIVEN_GPU_H

#include <cuda_runtime.h>

#undef __CUSIM__

static inline double next_given_usec(void) {
    static char *rest = getenv("GIVEN_USEC");
    char *start = rest;
    double usec = strtod(start, &rest);
    if (rest == start) {
        fputs("the program read more times than were given\n", stderr);
        exit(3);
    }
    return usec;
}

static inline void given_clock(struct timespec *now) {
    static long long nsec = 1999999000; // about to pass a whole second
    nsec += llround(1000 * next_given_usec());
    now->tv_sec = nsec / 1000000000;
    now->tv_nsec = nsec % 1000000000;
}

// 800 GB/s at 2 GHz. The rest is the simulator's: 4 SMs of 2048 threads, and 4 MiB of L2.
static inline cudaError_t given_attribute(int *value, cudaDeviceAttr attribute, int device) {
    cudaError_t status = cudaDeviceGetAttribute(value, attribute, device);
    if (attribute == cudaDevAttrMemoryClockRate) *value = 2500000;
    if (attribute == cudaDevAttrGlobalMemoryBusWidth) *value = 1280;
    if (attribute == cudaDevAttrClockRate) *value = 2000000;
    if (attribute == cudaDevAttrIntegrated) *value = getenv("GIVEN_INTEGRATED") != NULL;
    return status;
}

static inline __device__ long long given_ticks(void) {
    static thread_local long long ticks;
    return ticks += 700;
}

#define clock_gettime(clock, now) given_clock(now)
#define cudaEventElapsedTime(msec, start, stop) (*(msec) = next_given_usec() / 1000, cudaSuccess)
#define cudaDeviceGetAttribute given_attribute
#define clock64() given_ticks()

#endif
