// Kernels for tensor cores, whose counts are recorded in tensor.csv. Their results do not matter.
// FLAGS -arch=sm_90a
#include <mma.h>
#include <stdint.h>

using namespace nvcuda::wmma;

enum { SIDE = 64 };

// A warp per tile of the result, straight from global memory.
template <class T, class Stored, class Sum, int K, class LayoutA, class LayoutB>
__device__ void from_global(const void *in, void *out, layout_t layout) {
    const Stored *a = (const Stored *)in, *b = a + SIDE * SIDE;
    int row = blockIdx.x * 16, col = threadIdx.x / 32 * 16;
    fragment<matrix_a, 16, 16, K, T, LayoutA> left;
    fragment<matrix_b, 16, 16, K, T, LayoutB> right;
    fragment<accumulator, 16, 16, K, Sum> sums;
    fill_fragment(sums, 0);
    for (int k = 0; k < SIDE - 16; k += K) {
        load_matrix_sync(left, a + row * SIDE + k, SIDE);
        load_matrix_sync(right, b + col * SIDE + k, SIDE);
        mma_sync(sums, left, right, sums);
    }
    store_matrix_sync((Sum *)out + row * SIDE + col, sums, SIDE, layout);
}

// The same through shared tiles with rows of PITCH elements. The result goes through one too.
template <class T, class Sum, int PITCH, class LayoutB>
__device__ void from_shared(const uint4 *in, float4 *out) {
    __shared__ __align__(32) T a[SIDE][PITCH], b[SIDE][PITCH];
    __shared__ __align__(32) Sum c[16][PITCH];
    const int pieces = SIDE * sizeof(T) / 16, col = threadIdx.x / 32 * 16;
    for (int i = threadIdx.x; i < SIDE * pieces; i += 128) {
        ((uint4 *)a[i / pieces])[i % pieces] = in[i];
        ((uint4 *)b[i / pieces])[i % pieces] = in[1024 + i];
    }
    __syncthreads();
    fragment<matrix_a, 16, 16, 16, T, row_major> left;
    fragment<matrix_b, 16, 16, 16, T, LayoutB> right;
    fragment<accumulator, 16, 16, 16, Sum> sums;
    fill_fragment(sums, 0);
    for (int k = 0; k < SIDE; k += 16) {
        load_matrix_sync(left, &a[blockIdx.x * 16][k], PITCH);
        load_matrix_sync(right, &b[col][k], PITCH);
        mma_sync(sums, left, right, sums);
    }
    store_matrix_sync(&c[0][col], sums, PITCH, mem_row_major);
    __syncthreads();
    out[blockIdx.x * 128 + threadIdx.x] = ((float4 *)c[threadIdx.x / 8])[threadIdx.x % 8];
}

enum { PLAIN, COPY_CG, COPY_CA };

// The address of 16 bytes in a tile whose rows have PIECES of them.
template <int PIECES, bool SWIZZLES>
__device__ uint32_t place(const uint4 *tile, int row, int piece) {
    return __cvta_generic_to_shared(&tile[row * PIECES + (SWIZZLES ? piece ^ row % 8 : piece)]);
}

template <int PIECES, bool SWIZZLES, int COPY, bool TRANSPOSES>
__device__ void with_mma(const uint4 *in, float4 *out) {
    __shared__ __align__(128) uint4 tile[SIDE * PIECES];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    for (int i = threadIdx.x; i < SIDE * 8; i += 128) {
        uint32_t to = place<PIECES, SWIZZLES>(tile, i / 8, i % 8);
        const uint4 *from = &in[i / 8 * 16 + i % 8];
        if (COPY == COPY_CG)
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from));
        if (COPY == COPY_CA)
            asm volatile("cp.async.ca.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from));
        if (COPY == PLAIN) tile[(to - __cvta_generic_to_shared(tile)) / 16] = *from;
    }
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    float4 d = {0, 0, 0, 0};
    for (int k = 0; k < 8; k += 2) {
        uint32_t a[4], b[2], right = place<PIECES, SWIZZLES>(tile, lane % 8, k + lane / 8 % 2);
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                     : "r"(place<PIECES, SWIZZLES>(tile, 16 * warp + lane % 16, k + lane / 16)));
        if (TRANSPOSES)
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                         : "=r"(b[0]), "=r"(b[1])
                         : "r"(right));
        else
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                         : "=r"(b[0]), "=r"(b[1])
                         : "r"(right));
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, "
                     "%6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w)
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    }
    out[blockIdx.x * 128 + threadIdx.x] = d;
}

template <int PIECES> __device__ void with_stmatrix(float4 *out) {
    __shared__ __align__(128) uint4 tile[SIDE * PIECES];
    int t = threadIdx.x, row = t / 32 * 16 + t % 16;
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %1, %1, %1};" ::"r"(
                     place<PIECES, false>(tile, row, t / 16 % 2)),
                 "r"(t)
                 : "memory");
    __syncthreads();
    ((uint4 *)out)[blockIdx.x * 128 + t] = tile[t / 2 * PIECES + t % 2];
}

// Copies of 4 or 8 bytes, STEP of them apart in shared memory. Every fifth fills with zeros.
template <int BYTES, int STEP> __device__ void with_narrow_copies(const uint4 *in, float4 *out) {
    __shared__ __align__(128) uint32_t tile[128 * STEP * BYTES / 4];
    int t = threadIdx.x;
    uint32_t *own = &tile[t * STEP * BYTES / 4];
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3; cp.async.wait_all;" ::"r"(
                     (uint32_t)__cvta_generic_to_shared(own)),
                 "l"((const char *)in + t * BYTES), "n"(BYTES), "r"(t % 40 < 32 ? BYTES : 0)
                 : "memory");
    ((uint32_t *)out)[blockIdx.x * 128 + t] = *own;
}

// A bulk copy fills a tile, and wgmma multiplies it by itself.
__device__ void with_wgmma(const uint4 *in, float4 *out) {
    __shared__ __align__(1024) uint4 tile[SIDE * 8];
    __shared__ uint64_t barrier;
    uint32_t to = __cvta_generic_to_shared(tile), full = __cvta_generic_to_shared(&barrier);
    if (threadIdx.x == 0)
        asm volatile("mbarrier.init.shared.b64 [%2], 1; fence.proxy.async;"
                     "mbarrier.arrive.expect_tx.shared.b64 _, [%2], 8192;"
                     "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], "
                     "[%1], 8192, [%2];" ::"r"(to),
                     "l"(in), "r"(full)
                     : "memory");
    __syncthreads();
    for (uint32_t tries = 0, is_done = 0; !is_done && tries < 20000; tries++)
        asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.b32 "
                     "%0, 1, 0, p; }"
                     : "=r"(is_done)
                     : "r"(full)
                     : "memory");
    float d[4] = {0};
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    for (int k = 0; k < 4; k++)
        asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, "
                     "1, 1, 1, 0, 0;"
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                     : "l"(1ULL << 62 | 64ULL << 32 | (to + 32 * k) >> 4));
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])::"memory");
    ((float *)out)[blockIdx.x * 128 + threadIdx.x] = d[0] + d[1] + d[2] + d[3];
}

#define KERNELS(X)                                                                                 \
    X(wmma_global,                                                                                 \
      from_global<half, half, float, 16, row_major, col_major>(in, out, mem_row_major))            \
    X(wmma_global_other_way,                                                                       \
      from_global<half, half, float, 16, col_major, row_major>(in, out, mem_col_major))            \
    X(wmma_global_half_sums,                                                                       \
      from_global<half, half, half, 16, row_major, row_major>(in, out, mem_row_major))             \
    X(wmma_global_bfloat16,                                                                        \
      from_global<nv_bfloat16, nv_bfloat16, float, 16, row_major, col_major>(in, out,              \
                                                                             mem_row_major))       \
    X(wmma_global_tf32,                                                                            \
      from_global<precision::tf32, float, float, 8, row_major, row_major>(in, out, mem_row_major)) \
    X(wmma_global_bytes, from_global<signed char, signed char, int, 16, row_major, col_major>(     \
                             in, out, mem_row_major))                                              \
    X(wmma_shared, from_shared<half, float, 64, col_major>(in, out))                               \
    X(wmma_shared_padded, from_shared<half, float, 72, col_major>(in, out))                        \
    X(wmma_shared_row_major, from_shared<half, half, 72, row_major>(in, out))                      \
    X(wmma_shared_bytes, from_shared<signed char, int, 80, col_major>(in, out))                    \
    X(mma_conflicts, with_mma<8, false, PLAIN, false>(in, out))                                    \
    X(mma_padded, with_mma<9, false, PLAIN, true>(in, out))                                        \
    X(mma_padded_twice, with_mma<10, false, PLAIN, false>(in, out))                                \
    X(mma_swizzled, with_mma<8, true, PLAIN, false>(in, out))                                      \
    X(mma_async, with_mma<8, true, COPY_CG, true>(in, out))                                        \
    X(mma_async_cached, with_mma<9, false, COPY_CA, false>(in, out))                               \
    X(stmatrix_conflicts, with_stmatrix<8>(out))                                                   \
    X(stmatrix_padded, with_stmatrix<9>(out))                                                      \
    X(async_words, with_narrow_copies<4, 1>(in, out))                                              \
    X(async_pairs_apart, with_narrow_copies<8, 4>(in, out))                                        \
    X(wgmma_after_bulk_copy, with_wgmma(in, out))

#define DEFINE(name, ...)                                                                          \
    __global__ void name(const uint4 *in, float4 *out) {                                           \
        (void)in, __VA_ARGS__;                                                                     \
    }
KERNELS(DEFINE)

int main() {
    uint4 *in;
    float4 *out;
    cudaMalloc(&in, 1 << 16), cudaMalloc(&out, 1 << 16), cudaMemset(in, 0, 1 << 16);
#define LAUNCH(name, ...) name<<<4, 128>>>(in, out);
    KERNELS(LAUNCH)
    cudaFree(in), cudaFree(out);
    return cudaDeviceSynchronize() != cudaSuccess;
}
