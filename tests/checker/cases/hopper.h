// Wrappers for Hopper's instructions. A finding names the line that calls one.
#pragma once
#include <stdint.h>

#include "case.h"

#define SHARED(pointer) "r"((uint32_t)__cvta_generic_to_shared(pointer))

static inline __device__ void init(uint64_t *barrier, int count) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::SHARED(barrier), "r"(count));
}

static inline __device__ void expect(uint64_t *barrier, int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::SHARED(barrier), "r"(bytes));
}

static inline __device__ void arrive(uint64_t *barrier) {
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::SHARED(barrier) : "memory");
}

static inline __device__ void wait(uint64_t *barrier, int parity) {
    asm volatile("{\n.reg .pred p;\nAGAIN%=:\n"
                 "mbarrier.try_wait.parity.shared.b64 p, [%0], %1;\n"
                 "@!p bra AGAIN%=;\n}" ::SHARED(barrier),
                 "r"(parity)
                 : "memory");
}

static inline __device__ void load(void *to, const void *from, int bytes, uint64_t *barrier) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1], %2, [%3];" ::SHARED(to),
                 "l"(from), "r"(bytes), SHARED(barrier)
                 : "memory");
}

static inline __device__ void store(void *to, const void *from, int bytes) {
    asm volatile("fence.proxy.async; cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                 "cp.async.bulk.commit_group;" ::"l"(to),
                 SHARED(from), "r"(bytes)
                 : "memory");
}

enum { TILE = 512 }; // floats, which are 64 rows of 8

// Adds the tile times the transpose of its first 8 rows to `d`, and commits that.
static inline __device__ void square(float *d, const float *tile) {
    uint64_t descriptor = __cvta_generic_to_shared(tile) >> 4 | 8ULL << 16 | 16ULL << 32;
    asm volatile(
        "wgmma.fence.sync.aligned;"
        "wgmma.mma_async.sync.aligned.m64n8k8.f32.tf32.tf32 {%0, %1, %2, %3}, %4, %4, 1, 1, 1;"
        "wgmma.commit_group.sync.aligned;"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "l"(descriptor)
        : "memory");
}

static inline __device__ void wait_for_wgmma(void) {
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
}
