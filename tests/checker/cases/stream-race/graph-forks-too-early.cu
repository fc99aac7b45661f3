// A capture forks before the upload, so the second branch's node does not depend on it.
#include "../graph.h"

static __global__ void twice(float *v) {
    v[threadIdx.x] *= 2; // BUG stream-race
}

int main() {
    float *h = pinned(64), *d = on_device(64);
    cudaStream_t side = blocking_stream(), trunk = capturing_stream();
    order(trunk, side);
    OK(cudaMemcpyAsync(d, h, 64 * sizeof(float), H2D, trunk)); // NOTE
    twice<<<1, 32, 0, trunk>>>(d);
    twice<<<1, 32, 0, side>>>(d + 32); // NOTE
    order(side, trunk);
    OK(cudaGraphLaunch(runnable(captured(trunk)), trunk)); // NOTE
    return device_differs(d, 64, 2);
}
// SAYS kernel twice in node 3 reads
// SAYS neither node depends on the other
