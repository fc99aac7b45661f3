// Device code calls functions of the host, by every road.
#include <algorithm>
#include <iostream>
#include <limits>
#include <vector>

// SAYS the kernel `plain` calls `doubled`, which is a host function
// SAYS Write __device__ before it (refused-host-calls-in-kernels.cu:13)
// SAYS Use min and max without `std::`
// SAYS --expt-relaxed-constexpr
// SAYS A kernel prints with printf
#define DOUBLED(x) doubled(x)
float doubled(float x) {
    return 2 * x;
}
float declared_only(float x);
constexpr int squared(int x) {
    return x * x;
}
__device__ int overloaded(int x) {
    return x;
}
float overloaded(float x) {
    return x;
}

struct Counter {
    int count;
    explicit Counter(int start) : count(start) {
    }
    __device__ Counter() : count(0) {
    }
    int next() {
        return ++count;
    }
};
struct Namesake {
    __device__ int next();
};
struct Idle {
    Idle() {
    }
};
struct Preset {
    float value = doubled(1);
};
float2 operator+(float2 a, float2 b) {
    return make_float2(a.x + b.x, a.y + b.y);
}

template <class T> __device__ T through_template(T x) {
    x = doubled(x); // REFUSED
    return x;
}

__global__ void plain(float *v, float2 *pairs) {
    v[0] = doubled(v[0]);       // REFUSED
    v[1] = DOUBLED(v[1]);       // REFUSED
    v[2] = declared_only(v[2]); // REFUSED
    v[3] = overloaded(3) + through_template(v[3]);
    v[4] = overloaded(v[4]);        // REFUSED
    v[5] = squared(threadIdx.x);    // REFUSED
    v[6] = Counter(1).count;        // REFUSED
    v[7] = Counter().next();        // REFUSED
    v[8] = Preset().value;          // REFUSED
    Idle idle;                      // REFUSED
    pairs[0] = pairs[1] + pairs[2]; // REFUSED
    auto inner = [](float x) {
        x = doubled(x); // REFUSED
        return x;
    };
    v[9] = inner(v[9]);
}

__global__ void libraries(float *v) {
    v[0] = std::min(v[0], v[1]);                       // REFUSED
    v[1] = rand();                                     // REFUSED
    v[2] = std::numeric_limits<float>::max();          // REFUSED
    v[3] = std::vector<float>(2, v[3])[1];             // REFUSED
    v[4] = sqrt(threadIdx.x);                          // REFUSED
    std::swap(v[4], v[5]);                             // REFUSED
    std::cout << v[6];                                 // REFUSED
    fprintf(stderr, "%f\n", v[7]);                     // REFUSED
    if (v[8] < 0) exit(1);                             // REFUSED
    cudaMemcpy(v, v + 1, 4, cudaMemcpyDeviceToDevice); // REFUSED
}

template <class Work> __global__ void apply(float *v, Work work) {
    v[0] = work(v[0]);
}

int main() {
    apply<<<1, 1>>>((float *)NULL, [](float x) { return x + 1; }); // REFUSED
}
