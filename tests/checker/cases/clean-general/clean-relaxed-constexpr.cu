// Correct: these flags let kernels call constexpr functions and __device__ lambdas.
// FLAGS --expt-relaxed-constexpr --extended-lambda
#include <algorithm>
#include <array>
#include <limits>

#include "../case.h"

constexpr float doubled(float x) {
    return 2 * x;
}

template <class Work> __global__ void each(Work work) {
    work(threadIdx.x);
}

int main() {
    float *d = uploaded(32);
    auto launch = [d] { return rand() < 0 ? NULL : d; };
    float *v = launch();
    each<<<1, 32>>>([=] __device__(int i) {
        std::array<float, 2> both = {doubled(v[i]), std::numeric_limits<float>::max()};
        v[i] = std::min(both[0], both[1]);
    });
    return device_differs(d, 32, 2);
}
