/* CUDA's complex numbers: pairs of floats or doubles. */
#ifndef CUSIM_CUCOMPLEX_H
#define CUSIM_CUCOMPLEX_H

#include <math.h>

#include "cuda_runtime.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// clang-format off
#define CUSIM_COMPLEX(C, T, f) \
    static inline __host__ __device__ C make_##C(T re, T im) { C z = {re, im}; return z; } \
    static inline __host__ __device__ T cuCreal##f(C z) { return z.x; } \
    static inline __host__ __device__ T cuCimag##f(C z) { return z.y; } \
    static inline __host__ __device__ T cuCabs##f(C z) { return hypot##f(z.x, z.y); } \
    static inline __host__ __device__ C cuConj##f(C z) { return make_##C(z.x, -z.y); } \
    static inline __host__ __device__ C cuCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); } \
    static inline __host__ __device__ C cuCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); } \
    static inline __host__ __device__ C cuCmul##f(C a, C b) { return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    static inline __host__ __device__ C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    static inline __host__ __device__ C cuCdiv##f(C a, C b) { \
        T size = cuCabs##f(b); \
        C turned = cuCmul##f(a, make_##C(b.x / size, -b.y / size)); \
        return make_##C(turned.x / size, turned.y / size); \
    }
CUSIM_COMPLEX(cuFloatComplex, float, f)
CUSIM_COMPLEX(cuDoubleComplex, double, )
static inline __host__ __device__ cuComplex make_cuComplex(float re, float im) { return make_cuFloatComplex(re, im); }
static inline __host__ __device__ cuDoubleComplex cuComplexFloatToDouble(cuComplex z) { return make_cuDoubleComplex(z.x, z.y); }
static inline __host__ __device__ cuComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return make_cuComplex((float)z.x, (float)z.y); }
// clang-format on

#endif
