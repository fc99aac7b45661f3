// Kernels that each waste one thing, and the same kernels with the profiler's cure followed.
#include <cuda_fp16.h>
#include <stdint.h>

#define ID (blockIdx.x * blockDim.x + threadIdx.x)

enum { SIDE = 256, COUNT = SIDE * SIDE };

__global__ void thread_per_row(const float *in, float *out) {
    for (int col = 0; col < SIDE; col++)
        out[ID * SIDE + col] = in[ID * SIDE + col];
}

__global__ void thread_per_column(const float *in, float *out) {
    for (int row = 0; row < SIDE; row++)
        out[row * SIDE + ID] = in[row * SIDE + ID];
}

__global__ void warp_per_row(const float *in, float *out) {
    float sum = 0;
    for (int col = ID % 32; col < SIDE; col += 32)
        sum += in[ID / 32 * SIDE + col];
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(~0u, sum, distance);
    if (ID % 32 == 0) out[ID / 32] = sum;
}

__global__ void block_repeats_the_row(const float *in, float *out) {
    float sum = 0;
    for (int col = 0; col < SIDE; col++)
        sum += in[blockIdx.x * SIDE + col];
    out[blockIdx.x] = sum;
}

// Four stores that each conflict two ways, to a tile that is read as float4.
template <int PAD> __global__ void quads(const float4 *in, float4 *out) {
    __shared__ __align__(16) float tile[8][128 + PAD];
    int t = threadIdx.x, row = t / 2, col = t % 2 * 4;
    float4 quad = in[ID];
    tile[col][row] = quad.x;
    tile[col + 1][row] = quad.y;
    tile[col + 2][row] = quad.z;
    tile[col + 3][row] = quad.w;
    __syncthreads();
    out[ID] = *(float4 *)&tile[t / 32][t % 32 * 4];
}

template <class T, int PAD> __global__ void transposed(const T *in, T *out) {
    __shared__ T tile[64][64 + PAD];
    for (int i = threadIdx.x; i < 64 * 64; i += blockDim.x)
        tile[i / 64][i % 64] = in[blockIdx.x * 64 * 64 + i];
    __syncthreads();
    for (int i = threadIdx.x; i < 64 * 64; i += blockDim.x)
        out[blockIdx.x * 64 * 64 + i] = tile[i % 64][i / 64];
}

// Each lane reads every second piece of a row, which no padding can change.
template <bool NEIGHBOURS> __global__ void pieces(const float4 *in, float4 *out) {
    __shared__ float4 tile[8][64];
    int row = threadIdx.x / 32, lane = threadIdx.x % 32;
    tile[row][lane] = tile[row][lane + 32] = in[ID];
    __syncthreads();
    float4 sum = {};
    for (int other = 0; other < 8; other++)
        for (int i = 0; i < 2; i++) {
            float4 piece = tile[other][NEIGHBOURS ? lane + 32 * i : 2 * lane + i];
            sum = {sum.x + piece.x, sum.y + piece.y, sum.z + piece.z, sum.w + piece.w};
        }
    out[ID] = sum;
}

template <class T> __global__ void copy(const T *in, T *out) {
    for (size_t i = ID; i < COUNT / sizeof(T); i += gridDim.x * blockDim.x)
        out[i] = in[i];
}

__global__ void one_warp(const float *in, float *out) {
    for (int i = ID; i < COUNT; i += gridDim.x * blockDim.x)
        out[i] = in[i];
}

__global__ void one_thread(const float *in, float *out) {
    *out = *in;
}

template <bool BY_WARP> __global__ void add_up(const float *in, float *total) {
    float sum = in[ID];
    for (int distance = 16; BY_WARP && distance > 0; distance /= 2)
        sum += __shfl_down_sync(~0u, sum, distance);
    if (!BY_WARP || ID % 32 == 0) atomicAdd(total, sum);
}

template <int LENGTH> __global__ void reverse(const float *in, float *out) {
    float kept[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        kept[i] = in[i * SIDE + ID];
    for (int i = 0; i < LENGTH; i++)
        out[i * SIDE + ID] = kept[LENGTH - 1 - i];
}

template <int ROWS, int COLS> struct Shape {};
template <class S> __global__ void nested(float *out) {
    out[ID] = 0;
}

int main() {
    float *in, *out;
    cudaMalloc(&in, 2 * COUNT * sizeof *in), cudaMalloc(&out, 2 * COUNT * sizeof *out);
    cudaMemset(in, 0, 2 * COUNT * sizeof *in), cudaMemset(out, 0, sizeof *out);
    add_up<false><<<8, 256>>>(in, out);
    add_up<true><<<8, 256>>>(in, out);
    thread_per_row<<<4, 64>>>(in, out);
    thread_per_column<<<2, 128>>>(in, out);
    block_repeats_the_row<<<8, 128>>>(in, out);
    warp_per_row<<<8, 128>>>(in, out);
    quads<0><<<4, 256>>>((float4 *)in, (float4 *)out);
    quads<4><<<4, 256>>>((float4 *)in, (float4 *)out);
    transposed<float, 0><<<4, 256>>>(in, out);
    transposed<float, 1><<<4, 256>>>(in, out);
    transposed<half, 0><<<4, 256>>>((half *)in, (half *)out);
    transposed<half, 2><<<4, 256>>>((half *)in, (half *)out);
    pieces<false><<<4, 256>>>((float4 *)in, (float4 *)out);
    pieces<true><<<4, 256>>>((float4 *)in, (float4 *)out);
    copy<<<8, 256>>>((char *)in, (char *)out);
    copy<<<8, 256>>>((uchar4 *)in, (uchar4 *)out);
    one_warp<<<1, 32>>>(in, out);
    one_thread<<<1, 1>>>(in, out);
    reverse<512><<<4, 64>>>(in, out);
    reverse<16><<<4, 64>>>(in, out);
    nested<Shape<4, 8>><<<4, 64>>>(out);
    return cudaDeviceSynchronize() || cudaFree(in) || cudaFree(out);
}
