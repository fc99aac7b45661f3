// libcu++, cooperative launches and cuBLAS.
// FLAGS -arch=sm_90a
#include "words.h"

#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <cuda/atomic>
#include <cuda/pipeline>
#include <cuda/std/limits>

#ifndef __CUSIM__
#pragma nv_diag_suppress static_var_with_dynamic_init
#endif

namespace cg = cooperative_groups;

enum { THREADS = 64, ROUNDS = 5 };

static __global__ void use_atomics(uint32_t *words) {
    using Word = cuda::atomic_ref<uint32_t, cuda::thread_scope_device>;
    uint32_t value = scrambled(threadIdx.x), seen = 0;
    Word(words[0]).fetch_add(value, cuda::memory_order_relaxed);
    Word(words[1]).fetch_max(value);
    Word(words[2]).fetch_xor(value);
    Word(words[3])++;
    while (!Word(words[4]).compare_exchange_weak(seen, seen + threadIdx.x)) {
    }
    Word(words[5]).store(__float_as_uint(cuda::std::numeric_limits<float>::lowest()));
    atomicAdd((float4 *)&words[8], make_float4(1, 2, 3, 4));
}

// With `producers`, the first so many threads only copy, and the others only add.
static __global__ void use_pipeline(uint32_t *words, const uint32_t *source, int producers) {
    __shared__ __align__(16) uint32_t tiles[2][THREADS];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    cg::thread_block block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    int t = (int)threadIdx.x;
    auto pipe = producers ? cuda::make_pipeline(block, &state, (size_t)producers)
                          : cuda::make_pipeline(block, &state);
    for (int round = 0; round <= ROUNDS; round++) {
        if (round < ROUNDS && (!producers || t < producers)) {
            pipe.producer_acquire();
            if (t < 32)
                cuda::memcpy_async(warp, tiles[round % 2], source + round * THREADS, sizeof *tiles,
                                   pipe);
            pipe.producer_commit();
        }
        if (round == 0 || t < producers) continue;
        pipe.consumer_wait();
        words[t] = 3 * words[t] + tiles[(round - 1) % 2][THREADS - 1 - t];
        pipe.consumer_release();
    }
}

static __global__ void use_barrier(uint32_t *words, const uint32_t *source) {
    __shared__ __align__(16) uint32_t tile[THREADS], own[THREADS];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    cg::thread_block block = cg::this_thread_block();
    uint32_t t = threadIdx.x;
    if (t == 0) init(&barrier, THREADS);
    block.sync();
    auto pipe = cuda::make_pipeline();
    for (int round = 0; round < ROUNDS; round++) {
        pipe.producer_acquire();
        cuda::memcpy_async(&own[t], &source[t + round], cuda::aligned_size_t<4>(4), pipe);
        pipe.producer_commit();
        cuda::memcpy_async(block, tile, source + round * THREADS, sizeof tile, barrier);
        barrier.arrive_and_wait();
        pipe.consumer_wait();
        words[t] = 3 * words[t] + tile[THREADS - 1 - t] + own[t];
        pipe.consumer_release();
        barrier.wait(barrier.arrive());
    }
}

static __global__ void fill(uint32_t *words) {
    words[threadIdx.x] = scrambled(threadIdx.x);
}

void ask_libcu(void) {
    uint32_t *source = (uint32_t *)device_zeros(ROUNDS * THREADS);
    fill<<<1, ROUNDS * THREADS>>>(source);
    show_words("atomic_ref", 12, THREADS, use_atomics);
    show_words("a block's pipeline", 2, THREADS, use_pipeline, source, 0);
    show_words("with 32 producers", 0, THREADS, use_pipeline, source, 32);
    show_words("a barrier, and a thread's pipeline", 2, THREADS, use_barrier, source);
    MUST(cudaFree(source));
}

// In each round a block takes its neighbour's value. Its own shared memory must last.
static __global__ void pass_around(int *values) {
    __shared__ int kept[THREADS];
    cg::grid_group grid = cg::this_grid();
    kept[threadIdx.x] = (int)grid.thread_rank() + grid.is_valid();
    for (int round = 0; round < ROUNDS; round++) {
        if (threadIdx.x == 7) values[blockIdx.x] += kept[7];
        grid.sync();
        int next = values[(blockIdx.x + 1) % gridDim.x] + kept[THREADS - 1 - threadIdx.x];
        grid.sync();
        kept[threadIdx.x] += next;
        __syncthreads();
    }
}

void ask_cooperative(void) {
    int *d_values = device_zeros(4);
    void *arguments[] = {&d_values};
    SHOW(cudaLaunchCooperativeKernel((void *)pass_around, 4, THREADS, arguments));
    show_device_ints("values", d_values, 4);
    SHOW(cudaLaunchCooperativeKernel(pass_around, 100000, THREADS, arguments));
    SHOW(cudaGetLastError());
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {3, THREADS, 0, NULL, &attribute, 1};
    SHOW(cudaLaunchKernelEx(&config, pass_around, d_values));
    show_device_ints("values", d_values, 4);
    MUST(cudaFree(d_values));
}

enum { CELLS = 256 };

template <class T> static T *small_numbers(uint32_t seed) {
    T values[CELLS], *d_values = NULL;
    for (int i = 0; i < CELLS; i++)
        values[i] = (T)((int)(scrambled(seed + i) % 9) - 4);
    MUST(cudaMalloc(&d_values, sizeof values));
    MUST(cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice));
    return d_values;
}

template <class T> static void show_result(const char *call, cublasStatus_t status, T *d_values) {
    T values[CELLS];
    MUST(cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost));
    MUST(cudaFree(d_values));
    uint32_t hash = 0;
    for (T value : values)
        hash = scrambled(hash + (int)value);
    printf("%s = %s #%08x\n", call, cublasGetStatusName(status), hash);
}

// The call writes to `c`, an array of that type.
#define ASK(T, call)                                                                               \
    {                                                                                              \
        auto *c = small_numbers<T>(2000);                                                          \
        show_result(#call, call, c);                                                               \
    }
#define N CUBLAS_OP_N
#define T CUBLAS_OP_T
#define ANY CUBLAS_GEMM_DEFAULT

void ask_cublas(void) {
    cublasHandle_t h = NULL;
    const float two = 2, minus = -1, zero = 0, *a = small_numbers<float>(0),
                *b = small_numbers<float>(999);
    const double wide = 3, *d = small_numbers<double>(0);
    const __half one = 1, *x = small_numbers<__half>(0);
    const __nv_bfloat16 *y = small_numbers<__nv_bfloat16>(0);
    const signed char *bytes = small_numbers<signed char>(0);
    const int whole = 1;
    ASK(float, cublasSgemm(h, N, N, 5, 3, 7, &two, a, 6, b, 8, &minus, c, 9))
    SHOW_NUMBER(cublasCreate(&h));
    ASK(float, cublasSgemm(h, N, N, 5, 3, 7, &two, a, 6, b, 8, &minus, c, 9))
    ASK(float, cublasSgemm(h, T, N, 5, 3, 7, &two, a, 8, b, 7, &zero, c, 5))
    ASK(float, cublasSgemm(h, N, T, 5, 1, 7, &two, a, 5, b, 3, &minus, c, 5))
    ASK(float, cublasSgemm(h, N, N, 5, 3, 0, &two, a, 5, b, 1, &minus, c, 5))
    ASK(float, cublasSgemm(h, N, N, 0, 3, 7, &two, a, 1, b, 7, &minus, c, 1))
    ASK(float, cublasSgemm(h, T, N, 5, 3, 7, &two, a, 5, b, 7, &zero, c, 5))
    ASK(float, cublasSgemm(h, N, N, 5, 3, 7, &two, a, 5, b, 6, &zero, c, 5))
    ASK(float, cublasSgemm(h, N, N, 5, 3, 7, &two, a, 5, b, 7, &zero, c, 3))
    ASK(float, cublasSgemm(h, N, N, 5, -3, 7, &two, a, 5, b, 7, &zero, c, 5))
    ASK(float,
        cublasSgemmStridedBatched(h, T, T, 4, 3, 2, &two, a, 2, 9, b, 3, 0, &minus, c, 4, 20, 6))
    ASK(double, cublasDgemm(h, T, N, 5, 3, 7, &wide, d, 8, d, 7, &wide, c, 5))
    ASK(__half, cublasHgemm(h, T, N, 8, 8, 8, &one, x, 8, x, 16, &one, c, 8))
    ASK(float, cublasGemmEx(h, T, N, 8, 8, 8, &two, x, CUDA_R_16F, 8, x, CUDA_R_16F, 16, &minus, c,
                            CUDA_R_32F, 8, CUBLAS_COMPUTE_32F, ANY))
    ASK(__nv_bfloat16, cublasGemmEx(h, N, N, 8, 8, 8, &two, y, CUDA_R_16BF, 8, y, CUDA_R_16BF, 8,
                                    &zero, c, CUDA_R_16BF, 8, CUDA_R_32F, ANY))
    ASK(int, cublasGemmEx(h, T, N, 8, 8, 16, &whole, bytes, CUDA_R_8I, 16, bytes, CUDA_R_8I, 16,
                          &whole, c, CUDA_R_32I, 8, CUBLAS_COMPUTE_32I, ANY))
    ASK(float, cublasGemmEx(h, N, N, 8, 8, 8, &two, x, CUDA_R_16F, 8, b, CUDA_R_32F, 8, &zero, c,
                            CUDA_R_32F, 8, CUBLAS_COMPUTE_32F, ANY))
    ASK(float, cublasSgemv(h, N, 5, 7, &two, a, 6, b, 2, &minus, c, 3))
    ASK(float, cublasSgemv(h, T, 5, 7, &two, a, 6, b, -1, &zero, c, 1))
    ASK(float, cublasSgemv(h, T, 5, 7, &two, a, 4, b, 1, &zero, c, 1))
    ASK(float, cublasSgemv(h, N, 5, 7, &two, a, 5, b, 0, &zero, c, 1))
    ASK(float, cublasSgeam(h, T, N, 5, 7, &two, a, 8, &minus, b, 6, c, 5))
    ASK(float, cublasSgeam(h, T, N, 5, 7, &two, a, 7, &zero, c, 5, c, 5))
    ASK(float, cublasSgeam(h, T, N, 5, 5, &two, c, 5, &zero, b, 5, c, 5))
    ASK(float, cublasSaxpy(h, 9, &two, a, 3, c, -2))
    ASK(float, cublasSscal(h, 9, &two, c, 2))
    ASK(double, cublasDcopy(h, 9, d, 1, c, 4))
    float result = 0;
    SHOW_NUMBER(cublasSdot(h, 99, a, 2, b, 1, &result));
    SHOW_NUMBER(result);
    SHOW_NUMBER(cublasSnrm2(h, 99, a, 1, &result));
    SHOW_NUMBER(100 * result);
    SHOW_NUMBER(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    ASK(float, cublasSdot(h, 99, a, 1, b, 1, c + 3))
    ASK(float, cublasSaxpy(h, 9, b + 1, a, 1, c, 1))
    SHOW_NUMBER(cublasDestroy(h));
    const int statuses[] = {0, 1, 3, 7, 8, 11, 13, 14, 15, 16};
    for (int status : statuses)
        printf("status %d = %s\n", status, cublasGetStatusString((cublasStatus_t)status));
}
