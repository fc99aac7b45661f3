/**
 * @file
 * The PTX instructions of Part III, each in a small function.
 *
 * If the code is compiled for a card that lacks an instruction, its function stops the kernel.
 */
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>
#include <stdint.h>

/** @cond */
#if __CUDA_ARCH__ >= 800
#define PTX_AMPERE(...) asm volatile(__VA_ARGS__)
#else
#define PTX_AMPERE(...) __trap()
#endif
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define PTX_HOPPER(...) asm volatile(__VA_ARGS__)
#else
#define PTX_HOPPER(...) __trap()
#endif
#define PTX_SHARED(pointer) "r"((uint32_t)__cvta_generic_to_shared(pointer))
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
/** @endcond */

/** Returns 2 to the power of x, with one instruction. Very small results become 0. */
static inline __device__ float fast_exp2(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

/** Starts to bring the data at this address into the L2 cache, and does not wait. */
static inline __device__ void prefetch(const void *address) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/** Rounds two floats to halves, and returns them in one register, as mma() takes them. */
static inline __device__ uint32_t pack_halves(float low, float high) {
    uint32_t pair = 0;
    PTX_AMPERE("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
}

/** @name mma.sync and cp.async, from compute capability 8.0 (chapter 16)
 * @{ */

/**
 * The warp loads four matrices of 8 x 8 halves. Lanes 8j to 8j + 7 each give one row of matrix j.
 * Lane i gets, in `to[j]`, columns 2 (i % 4) and 2 (i % 4) + 1 of row i / 4.
 */
static inline __device__ void load_matrices(uint32_t to[4], const half *row) {
    PTX_AMPERE("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : PTX_SHARED(row)
               : "memory");
}

/** Like load_matrices(), but each matrix is transposed. */
static inline __device__ void load_transposed_matrices(uint32_t to[4], const half *row) {
    PTX_AMPERE("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : PTX_SHARED(row)
               : "memory");
}

/** The warp adds a (16 x 16) times the transpose of b (8 x 16) to `sums` (16 x 8). */
static inline __device__ void mma(float sums[4], const uint32_t a[4], uint32_t b0, uint32_t b1) {
    PTX_AMPERE("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

/** Starts to copy 8 halves to shared memory. Without `is_inside` it reads nothing, and writes 0s.
 */
static inline __device__ void copy_async(half *to, const half *from, bool is_inside) {
    PTX_AMPERE("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::PTX_SHARED(to), "l"(from),
               "r"(is_inside ? 16 : 0)
               : "memory");
}

/** Makes one group of the copies that this thread has started since its last commit. */
static inline __device__ void commit_copies(void) {
    PTX_AMPERE("cp.async.commit_group;" ::: "memory");
}

/** Waits for all of this thread's groups of copies, except the latest PENDING. */
template <int PENDING> static inline __device__ void wait_for_copies(void) {
    PTX_AMPERE("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

/** @}
 * @name mbarrier and TMA, on Hopper (chapter 17)
 * @{ */

/** Sets up a barrier in shared memory, whose phase ends after that many arrivals. */
static inline __device__ void init_barrier(uint64_t *barrier, int arrivals) {
    PTX_HOPPER("mbarrier.init.shared.b64 [%0], %1; fence.proxy.async;" ::PTX_SHARED(barrier),
               "r"(arrivals)
               : "memory");
}

/** Arrives, and does not wait. */
static inline __device__ void arrive(uint64_t *barrier) {
    PTX_HOPPER("mbarrier.arrive.shared.b64 _, [%0];" ::PTX_SHARED(barrier) : "memory");
}

/** Arrives, and says that the phase cannot end until TMA has delivered that many bytes. */
static inline __device__ void arrive_expecting(uint64_t *barrier, int bytes) {
    PTX_HOPPER("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::PTX_SHARED(barrier), "r"(bytes)
               : "memory");
}

/** Waits until phase number `phase` has ended. The card compares only its lowest bit. */
static inline __device__ void wait_for_phase(uint64_t *barrier, unsigned phase) {
    PTX_HOPPER("{ .reg .pred ended; AGAIN%=:"
               "  mbarrier.try_wait.parity.shared.b64 ended, [%0], %1;"
               "  @!ended bra AGAIN%=; }" ::PTX_SHARED(barrier),
               "r"(phase % 2)
               : "memory");
}

/** Starts to copy the box at (`row`, `col`) of a matrix to shared memory, with 0s for the outside.
 */
static inline __device__ void load_box(void *to, const CUtensorMap *map, int matrix, int row,
                                       int col, uint64_t *barrier) {
    PTX_HOPPER("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
               "[%0], [%1, {%2, %3, %4}], [%5];" ::PTX_SHARED(to),
               "l"(map), "r"(col), "r"(row), "r"(matrix), PTX_SHARED(barrier)
               : "memory");
}

/** Lets TMA and wgmma see what this thread has written to shared memory. */
static inline __device__ void fence_shared_stores(void) {
    PTX_HOPPER("fence.proxy.async.shared::cta;" ::: "memory");
}

/** Starts to copy a box from shared memory to a matrix, and leaves out what would lie outside. */
static inline __device__ void store_box(const CUtensorMap *map, int matrix, int row, int col,
                                        const void *from) {
    PTX_HOPPER("cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4];"
               "cp.async.bulk.commit_group;" ::"l"(map),
               "r"(col), "r"(row), "r"(matrix), PTX_SHARED(from)
               : "memory");
}

/** Waits until this thread's calls of store_box() have read their boxes, except the latest PENDING.
 */
template <int PENDING> static inline __device__ void wait_for_box_stores(void) {
    PTX_HOPPER("cp.async.bulk.wait_group.read %0;" ::"n"(PENDING) : "memory");
}

/** @}
 * @name wgmma, on Hopper (chapter 17). All four warps of a warpgroup must make each call.
 * @{ */

/** Describes a tile in shared memory that has swizzled rows of 64 halves. */
static inline __device__ uint64_t descriptor_of(const half *corner, uint64_t next_tile_bytes = 16) {
    const uint64_t eight_rows_bytes = 8 * 64 * sizeof(half), swizzle_of_128_bytes = 1;
    return __cvta_generic_to_shared(corner) / 16 | next_tile_bytes / 16 << 16 |
           eight_rows_bytes / 16 << 32 | swizzle_of_128_bytes << 62;
}

/** Comes before a series of wgmma(), so that they see what was last written to their registers. */
static inline __device__ void fence_wgmma(void) {
    PTX_HOPPER("wgmma.fence.sync.aligned;" ::: "memory");
}

/** Makes one group of the wgmma() calls since the last commit. */
static inline __device__ void commit_wgmma(void) {
    PTX_HOPPER("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/** Waits for all groups of wgmma() calls, except the latest PENDING. */
template <int PENDING> static inline __device__ void wait_for_wgmma(void) {
    PTX_HOPPER("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

/** Like wait_for_wgmma(), for when `sums` are used next. The compiler cannot move that use earlier.
 */
template <int PENDING, int PIECES>
static inline __device__ void wait_for_sums(float (&sums)[PIECES][4]) {
    wait_for_wgmma<PENDING>();
#pragma unroll
    for (int j = 0; j < PIECES; j++)
        asm volatile("" : "+f"(sums[j][0]), "+f"(sums[j][1]), "+f"(sums[j][2]), "+f"(sums[j][3]));
}

/** Returns threadIdx.x / 128. The shuffle shows the compiler that all lanes have the same value. */
static inline __device__ int warpgroup_number(void) {
    return __shfl_sync(0xffffffff, (int)threadIdx.x / 128, 0);
}

/** @cond */
// An instruction must name each of its registers.
// clang-format off
#define PTX_LIST_32 \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, " \
    "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define PTX_LIST_64 PTX_LIST_32 ", " \
    "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, " \
    "%49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define PTX_LIST_128 PTX_LIST_64 ", " \
    "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, " \
    "%81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, " \
    "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, " \
    "%113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define PTX_4(d, i) "+f"((d)[i][0]), "+f"((d)[i][1]), "+f"((d)[i][2]), "+f"((d)[i][3])
#define PTX_16(d, i) PTX_4(d, i), PTX_4(d, (i) + 1), PTX_4(d, (i) + 2), PTX_4(d, (i) + 3)
#define PTX_32(d, i) PTX_16(d, i), PTX_16(d, (i) + 4)
// clang-format on
/** @endcond */

/**
 * Starts to add a (64 x 16) times the transpose of b (128 x 16) to `sums`. Both are descriptors.
 * Without `adds`, the product replaces the sums.
 */
static inline __device__ void wgmma(float (&sums)[16][4], uint64_t a, uint64_t b,
                                    bool adds = true) {
    PTX_HOPPER("{ .reg .pred adds; setp.ne.b32 adds, %66, 0;"
               "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" PTX_LIST_64
               "}, %64, %65, adds, 1, 1, 0, 0; }"
               : PTX_32(sums, 0), PTX_32(sums, 8)
               : "l"(a), "l"(b), "r"((int)adds));
}

/** The same where b is 256 x 16. It always adds. */
static inline __device__ void wgmma(float (&sums)[32][4], uint64_t a, uint64_t b) {
    PTX_HOPPER("wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {" PTX_LIST_128
               "}, %128, %129, 1, 1, 1, 0, 0;"
               : PTX_32(sums, 0), PTX_32(sums, 8), PTX_32(sums, 16), PTX_32(sums, 24)
               : "l"(a), "l"(b));
}

/** Starts to add a (64 x 16, in registers as for mma()) times b (16 x 64) to `sums`. */
static inline __device__ void wgmma_from_registers(float (&sums)[8][4], const uint32_t a[4],
                                                   uint64_t b) {
    PTX_HOPPER("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {" PTX_LIST_32
               "}, {%32, %33, %34, %35}, %36, 1, 1, 1, 1;"
               : PTX_32(sums, 0)
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b));
}

/** The same where b is 16 x 128, in two tiles of 64 columns. */
static inline __device__ void wgmma_from_registers(float (&sums)[16][4], const uint32_t a[4],
                                                   uint64_t b) {
    PTX_HOPPER("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" PTX_LIST_64
               "}, {%64, %65, %66, %67}, %68, 1, 1, 1, 1;"
               : PTX_32(sums, 0), PTX_32(sums, 8)
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b));
}

/** Each thread of the warpgroup keeps only COUNT registers, and gives the rest to the block. */
template <int COUNT> static inline __device__ void shrink_registers(void) {
    PTX_HOPPER("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(COUNT));
}

/** Each thread of the warpgroup waits until it can have COUNT registers. */
template <int COUNT> static inline __device__ void grow_registers(void) {
    PTX_HOPPER("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(COUNT));
}

/** @} */

#pragma GCC diagnostic pop
