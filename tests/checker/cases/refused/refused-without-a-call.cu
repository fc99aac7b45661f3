// Mistakes that compile to no call of a function: constants, virtual functions, addresses,
// keywords. SAYS Its value is only computed when the program runs SAYS Use FLT_MAX SAYS the host
// function `main` has a __shared__ variable SAYS the kernel `member` is a member of a class
#include <limits>

const float ROOT = sqrtf(2), WEIGHTS[] = {1, 2, 1};
constexpr int squared(int x) {
    return x * x;
}
float halved(float x) {
    return x / 2;
}

struct Shape {
    virtual int corners() const;
    // clang-format off
    static __global__ void member() { } // REFUSED
    // clang-format on
};

__global__ void kernel(float *v, const Shape *shape) {
    v[0] = ROOT;                                              // REFUSED
    v[0] = WEIGHTS[1];                                        // REFUSED
    cudaFree(v);                                              // REFUSED
    float table[squared(2)];                                  // REFUSED
    const float least = std::numeric_limits<float>::lowest(); // REFUSED
    __shared__ float per_lane[warpSize];                      // REFUSED
    v[1] = shape->corners();                                  // REFUSED
    // clang-format off
    float (*function)(float) = halved; v[2] = function(v[2]); // REFUSED
    // clang-format on
}

int main() {
    __shared__ float tile[4];   // REFUSED
    __constant__ float taps[4]; // REFUSED
    int bits = __popc(7);       // REFUSED
}
