// Old warp-synchronous code, in several spellings: it trusts volatile shared memory and lockstep.
// RIGHT WITH --fast
#include "../case.h"

template <int SIZE> __device__ void warp_reduce(volatile float *s, int t) {
    if (SIZE >= 64) s[t] += s[t + 32]; // BUG data-race
    if (SIZE >= 32) s[t] += s[t + 16]; // BUG data-race
    s[t] += s[t + 8];                  // BUG data-race
    s[t] += s[t + 4];                  // BUG data-race
    s[t] += s[t + 2];                  // BUG data-race
    s[t] += s[t + 1];                  // BUG data-race
}

__global__ void reduce(const float *v, float *out) {
    __shared__ float s[64];
    s[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 32) warp_reduce<64>(s, threadIdx.x);
    if (threadIdx.x == 0) *out = s[0];
}

typedef volatile float Cell;
#define STEP(gap)                                                                                  \
    if (lane >= (gap)) s[t] = s[t] + s[t - (gap)]

// Each warp scans its own part, and every lane then reads the total of its warp.
__global__ void scan(const float *v, float *out) {
    __shared__ float plain[64];
    Cell *s = plain;
    int t = threadIdx.x, lane = t % 32;
    s[t] = v[t];
    STEP(1);
    STEP(2);
#pragma unroll
    for (int gap = 4; gap < 32; gap *= 2)
        STEP(gap);
    out[t] = s[t];
    out[64 + t] = s[t | 31];
}

// More lanes join in each iteration: every element ends up as a copy of the first.
__global__ void spread(float *out) {
    __shared__ volatile float s[32];
    int t = threadIdx.x;
    s[t] = t + 5;
    int gap = 16;
    do {
        if (t % (2 * gap) == 0) s[t + gap] = s[t];
    } while (gap /= 2);
    out[t] = s[t];
}

int main() {
    float *v = uploaded(64), *out = on_device(161), h[161];
    reduce<<<1, 64>>>(v, out + 160);
    scan<<<1, 64>>>(v, out);
    spread<<<1, 32>>>(out + 128);
    OK(cudaMemcpy(h, out, sizeof h, D2H));
    int wrong = h[160] != 63 * 32;
    for (int t = 0; t < 64; t++) {
        int first = t / 32 * 32;
        wrong |= h[t] != (first + t) * (t - first + 1) / 2 || h[64 + t] != h[t | 31];
        wrong |= h[128 + t / 2] != 5;
    }
    return wrong;
}
