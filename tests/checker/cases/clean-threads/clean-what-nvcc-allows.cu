// Correct: each of these comes close to something that nvcc refuses.
#include <cassert>
#include <cmath>
#include <cstring>
#include <initializer_list>
#include <utility>

#include "../case.h"

const float HALF = 0.5F, QUARTER = HALF / 2, ENDLESS = 1.0F / 0.0F;
constexpr int SQUARES[] = {0, 1, 4};
constexpr struct { int low, high; } RANGE = {1, 2};
__device__ int calls;
__constant__ float unit[1] = {1};
namespace host {
float unit[1], calls;
}

#ifdef __CUDA_ARCH__
#define EITHER_SIDE __host__ __device__
#else
#define EITHER_SIDE
#endif
EITHER_SIDE int one() {
    return 1;
}

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return atomicAdd(&calls, 0) + 1;
#else
    return rand() % 1;
#endif
}

__device__ int newer_card() {
#if __CUDA_ARCH__ >= 500
    return 1;
#else
    return rand();
#endif
}

__host__ __device__ constexpr int ceil_div(int a, int b) {
    return (a + b - 1) / b;
}

template <int N> __device__ int count_down() {
    return 1 + count_down<N - 1>();
}
template <> __device__ int count_down<0>() {
    return 0;
}

// A macro puts the host's functions, the device's and the compiler's own on one line.
#define DEFINE_BOX(Box)                                                                            \
    struct Box {                                                                                   \
        int value = 1;                                                                             \
        Box() = default;                                                                           \
        explicit Box(const char *text) : value(atoi(text)) {                                       \
        }                                                                                          \
        Box &operator=(const char *text) {                                                         \
            return value = atoi(text), *this;                                                      \
        }                                                                                          \
        int get(const char *) const {                                                              \
            return rand();                                                                         \
        }                                                                                          \
        __device__ int get() const {                                                               \
            return value;                                                                          \
        }                                                                                          \
    };
DEFINE_BOX(Box)

struct Shape {
    __device__ virtual int corners() const;
};
__device__ int Shape::corners() const {
    return 1;
}

__device__ int (*table[1])() = {newer_card};
__device__ int (*pick(int at))() {
    return table[at];
}

struct Pool {
    int table;
    Box boxes[2];
};

__device__ float atomicMax(float *address, float value) {
    return __int_as_float(atomicMax((int *)address, __float_as_int(value)));
}

template <class Work> __device__ int twice(Work work) {
    return work(0) + work(1);
}

template <class T, int N> __global__ void ones(T *out, Box given) {
    int at = 0, parts[ceil_div(N, 2)] = {1};
    const int length = N + 1;
    struct Local {
        T values[length];
    } local = {{1}};
    for (int i = 0; i * parts[0] < 1; i++)
        out[at++] = local.values[0];
    Pool pool = {}, copy(pool);
    pool.boxes[1] = std::move(given);
    copy = std::forward<Pool &>(pool);
    out[at++] = copy.boxes[1].get() * Shape().corners();
    out[at++] = one() * side() * pick(0)() * count_down<1>();
    constexpr int square = SQUARES[2];
    out[at++] = square * QUARTER * RANGE.low * unit[0];
    out[at++] =
        std::sqrt(std::abs(-1.0F)) * std::pow(1, 2) * fmaxf(0, min(1, 2)) * !std::isnan(ENDLESS);
    for (int each : {1})
        out[at++] = twice([=](int x) { return [&] { return x * each; }(); });
    int *made = new int(1), *raw = (int *)std::malloc(sizeof(int));
    std::memcpy(raw, made, sizeof(int));
    assert(*raw == 1);
    out[at++] = *new (raw) int(*made);
    delete made;
    free(raw);
    out[at] = 0;
    atomicMax(&out[at], 1.0);
}

template <void (*KERNEL)(float *, Box)> void launch(float *out) {
    KERNEL<<<1, 1>>>(out, Box("1"));
}

// The host's function may have a kernel's name.
void ones(float *out) {
    ones<float, 3><<<1, 1>>>(out, Box("1"));
    launch<ones<float, 3>>(out);
}

int main() {
    float *d = on_device(8), got[8];
    [&] { ones(d); }();
    OK(cudaMemcpy(got, d, sizeof got, D2H));
    for (float each : got)
        if (each != 1) return 1;
    return side();
}
