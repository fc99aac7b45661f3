// Sharing the rows of a matrix among threads. A row gets blockDim.x neighbouring lanes.
#pragma once
#include "reduce.cuh"

struct Launch {
    dim3 grid, block;
};

// Enough lanes per row to fill the card, and no more: each doubling costs another shuffle.
static Launch launch_for(int rows, int most_lanes) {
    static const int wanted_threads = 1024 * device_attribute(cudaDevAttrMultiProcessorCount);
    int lanes = 4;
    while (lanes < most_lanes && rows * lanes < wanted_threads)
        lanes *= 2;
    return {dim3(blocks_for(rows * lanes)), dim3(lanes, THREADS / lanes)};
}

static __device__ int own_row(void) {
    return blockIdx.x * blockDim.y + threadIdx.y;
}

// Eight neighbours. Like a float4, they are aligned so that one instruction can load 16 bytes.
template <class Number> struct __align__(8 * sizeof(Number)) Chunk {
    Number at[8];
};

template <class Weight> static __device__ Chunk<Weight> load_chunk(const Weight *first) {
    return *(const Chunk<Weight> *)first;
}

// Eight floats are 32 bytes, which take two loads.
static __device__ Chunk<float> load_chunk(const float *first) {
    float4 a = *(const float4 *)first, b = *(const float4 *)(first + 4);
    return {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
}

const int CHUNKS = 4; // how many loads of weights each lane has in flight

// Told that two blocks per SM are enough, the compiler spends registers on issuing loads early.
#define ROW_KERNEL __global__ void __launch_bounds__(THREADS, 2)

// Loads this lane's chunks of a row, from column `start` on. Beyond the row they are 0.
template <class Number>
static __device__ void load_chunks(Chunk<Number> *chunks, const Number *row, int start, int cols) {
#pragma unroll
    for (int k = 0; k < CHUNKS; k++) {
        int col = start + 8 * (k * blockDim.x + threadIdx.x);
        chunks[k] = {};
        if (col < cols) chunks[k] = load_chunk(&row[col]);
    }
}

// Every lane of the row gets the sum.
static __device__ float row_sum(float value) {
    for (int distance = blockDim.x / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}
