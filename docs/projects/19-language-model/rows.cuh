// A group of blockDim.x lanes multiplies four rows of weights by one vector.
#pragma once
#include "chunks.cuh"
#include "launch.cuh"
#include "reduce.cuh"

const int ROWS = 4;

// Each is a matrix of one row. All have the same length, and the same type of weight.
struct Rows {
    Matrix at[ROWS];
};

// The vector. If it has yet to go through an RMSNorm, that has these gains.
struct Input {
    const float *x, *gains;
    float epsilon;
};

struct Sums {
    float of_row[ROWS];
    float squares; // of x, for its RMSNorm
};

// At most 64 registers per thread, so that an SM has room for many loads in flight.
#define ROW_KERNEL __global__ void __launch_bounds__(THREADS, 4)

// Without its checks the simulator is built for speed, and it runs the lanes one after another.
#if defined(__CUSIM__) && !defined(__CUSIM_CHECKS__)
const int MOST_LANES = 1;
#else
const int MOST_LANES = THREADS;
#endif

// Each lane gets at most two chunks of a row, or only one if the card has room for more threads.
static Shape shape_for(int rows, int cols) {
    static const int room = 1024 * device_attribute(cudaDevAttrMultiProcessorCount);
    int groups = divide_rounding_up(rows, ROWS), lanes = 1;
    for (; lanes < MOST_LANES; lanes *= 2) {
        int chunks_per_lane = groups * lanes < room ? 1 : 2;
        if (lanes * chunks_per_lane * CHUNK >= cols) break;
    }
    int per_block = lanes > WARP ? 1 : 4 * WARP / lanes;
    return {dim3(divide_rounding_up(groups, per_block)), dim3(lanes, per_block)};
}

static __device__ int own_group(void) {
    return blockIdx.x * blockDim.y + threadIdx.y;
}

// Beyond the matrix this is its last row, so that the loads need no guard.
static __device__ Matrix row_of(const Matrix &m, int row) {
    row = min(row, m.rows - 1);
    size_t bytes = (size_t)row * m.cols * (m.type == INT8_WEIGHTS ? 1 : 2);
    return {m.type, 1, m.cols, (const char *)m.weights + bytes, m.scales ? &m.scales[row] : NULL};
}

static __device__ Rows rows_from(const Matrix &m, int row) {
    return {row_of(m, row), row_of(m, row + 1), row_of(m, row + 2), row_of(m, row + 3)};
}

// Multiplies a chunk of x by its gains, and returns the sum of its squares from before.
static __device__ float apply_gains(Chunk<float> &x, Chunk<float> gains) {
    float squares = 0;
    for (int i = 0; i < CHUNK; i++) {
        squares += x.at[i] * x.at[i];
        x.at[i] *= gains.at[i];
    }
    return squares;
}

// This lane's part of each sum.
template <bool HAS_NORM, class Weight>
static __device__ Sums lane_sums(const Rows &rows, Input in) {
    Sums sums = {};
    for (int col = CHUNK * threadIdx.x; col < rows.at[0].cols; col += CHUNK * blockDim.x) {
        Chunk<Weight> weights[ROWS];
        for (int r = 0; r < ROWS; r++)
            weights[r] = load_chunk((const Weight *)rows.at[r].weights + col);
        wait_for_previous_kernel(); // that kernel writes in.x, but not the weights
        Chunk<float> x = load_chunk(&in.x[col]);
        if (HAS_NORM) sums.squares += apply_gains(x, load_chunk(&in.gains[col]));
        for (int r = 0; r < ROWS; r++)
            sums.of_row[r] += dot(weights[r], x);
    }
    return sums;
}

// Lane 0 gets the sums of its group. A group of more than one warp is the whole block.
template <bool HAS_NORM> static __device__ Sums add_lanes(Sums sums) {
#pragma unroll
    for (unsigned distance = WARP / 2; distance > 0; distance /= 2) {
        if (distance >= blockDim.x) continue;
        for (int r = 0; r < ROWS; r++)
            sums.of_row[r] += __shfl_xor_sync(ALL_LANES, sums.of_row[r], distance);
        if (HAS_NORM) sums.squares += __shfl_xor_sync(ALL_LANES, sums.squares, distance);
    }
    if (blockDim.x <= WARP) return sums;

    __shared__ Sums of_warp[THREADS / WARP];
    if (threadIdx.x % WARP == 0) of_warp[threadIdx.x / WARP] = sums;
    __syncthreads();
    for (unsigned warp = 1; threadIdx.x == 0 && warp < blockDim.x / WARP; warp++) {
        for (int r = 0; r < ROWS; r++)
            sums.of_row[r] += of_warp[warp].of_row[r];
        sums.squares += of_warp[warp].squares;
    }
    return sums;
}

// Lane 0 gets the four products. The type is tested here, so that the loop need not test it.
template <bool HAS_NORM> static __device__ Sums multiply_rows(const Rows &rows, Input in) {
    let_next_kernel_start();
    WeightType type = rows.at[0].type;
    Sums sums = type == BFLOAT16_WEIGHTS ? lane_sums<HAS_NORM, nv_bfloat16>(rows, in)
                : type == HALF_WEIGHTS   ? lane_sums<HAS_NORM, half>(rows, in)
                                         : lane_sums<HAS_NORM, int8_t>(rows, in);
    sums = add_lanes<HAS_NORM>(sums);

    // RMSNorm divides every input by the same number, so we can divide the products instead.
    float scale = HAS_NORM ? rsqrtf(sums.squares / rows.at[0].cols + in.epsilon) : 1;
    for (int r = 0; r < ROWS; r++)
        sums.of_row[r] *= type == INT8_WEIGHTS ? scale * rows.at[r].scales[0] : scale;
    return sums;
}
