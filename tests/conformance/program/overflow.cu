// Conversions and shifts whose value is out of range. C++ leaves them undefined, but a GPU does
// not.
#include "../conformance.h"

#include <cuda_fp16.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <type_traits>

// The ways to write a conversion, and a shift. A GPU's answer is the same for all of them.
enum { CONVERSION_FORMS = 8, SHIFT_FORMS = 2, MOST_VALUES = 16 };

static const double VALUES[] = {NAN,    INFINITY, -INFINITY, -0.75,        -1.5, 200.5,
                                -200.5, 7e4,      -7e4,      3e9,          -3e9, 1e10,
                                1e19,   -1e19,    1e20,      -2147483648.0};
static const long long COUNTS[] = {0, 31, 32, 33, 63, 64, 65, 255, 256, 1000, -1, (1LL << 32) + 1};

template <class To, class From> __device__ To returned(From x) {
    return x;
}

template <class To, class From> __global__ void convert(const double *values, To *out) {
    From x = (From)values[threadIdx.x];
    out += threadIdx.x * CONVERSION_FORMS;
    To declared = x, added = 0, multiplied = 1;
    added += x;
    multiplied *= x;
    out[0] = (To)x;
    out[1] = To(x);
    out[2] = static_cast<To>(x);
    out[3] = x;
    out[4] = declared;
    out[5] = added;
    out[6] = multiplied;
    out[7] = returned<To>(x);
}

template <class To> __global__ void convert_half(const double *values, To *out) {
    out[threadIdx.x] = (To)__float2half((float)values[threadIdx.x]);
}

__device__ unsigned passed(unsigned x) {
    return x;
}

__global__ void pass(const double *values, unsigned *out) {
    out[threadIdx.x] = passed((float)values[threadIdx.x]);
}

template <class T, bool Left> __global__ void shift(const long long *counts, T *out) {
    long long count = counts[threadIdx.x];
    T value = (T)(0x8765432187654381ULL + blockIdx.x);
    out[threadIdx.x * SHIFT_FORMS] = Left ? value << count : value >> count;
    out[threadIdx.x * SHIFT_FORMS + 1] = Left ? (value <<= count) : (value >>= count);
}

// Runs one thread per input, and prints its result. Forms that give another are printed after it.
template <class In, size_t Count, class Out>
static void show_results(const char *question, void (*kernel)(const In *, Out *),
                         const In (&inputs)[Count], int forms) {
    Out results[MOST_VALUES * CONVERSION_FORMS];
    In *d_inputs = NULL;
    Out *d_results = NULL;
    MUST(cudaMalloc(&d_inputs, sizeof inputs));
    MUST(cudaMalloc(&d_results, sizeof results));
    MUST(cudaMemcpy(d_inputs, inputs, sizeof inputs, cudaMemcpyHostToDevice));
    kernel<<<1, Count>>>(d_inputs, d_results);
    MUST(cudaMemcpy(results, d_results, Count * forms * sizeof(Out), cudaMemcpyDeviceToHost));
    MUST(cudaFree(d_inputs));
    MUST(cudaFree(d_results));
    printf("%s =", question);
    for (size_t i = 0; i < Count * forms; i++)
        if (i % forms == 0 || results[i] != results[i - i % forms])
            printf("%c%llx", i % forms ? '/' : ' ',
                   (unsigned long long)(std::make_unsigned_t<Out>)results[i]);
    printf("\n");
}

#define ASK_ABOUT(T)                                                                               \
    show_results("float to " #T, convert<T, float>, VALUES, CONVERSION_FORMS);                     \
    show_results("double to " #T, convert<T, double>, VALUES, CONVERSION_FORMS);                   \
    show_results("half to " #T, convert_half<T>, VALUES, 1);                                       \
    show_results(#T " << count", shift<T, true>, COUNTS, SHIFT_FORMS);                             \
    show_results(#T " >> count", shift<T, false>, COUNTS, SHIFT_FORMS)

void ask_overflow(void) {
    ASK_ABOUT(int8_t);
    ASK_ABOUT(uint8_t);
    ASK_ABOUT(int16_t);
    ASK_ABOUT(uint16_t);
    ASK_ABOUT(int32_t);
    ASK_ABOUT(uint32_t);
    ASK_ABOUT(int64_t);
    ASK_ABOUT(uint64_t);
    show_results("float to an unsigned parameter", pass, VALUES, 1);
}
