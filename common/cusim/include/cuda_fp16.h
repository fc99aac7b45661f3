/* Half precision: 5 bits of exponent, and 10 of fraction. */
#ifndef CUSIM_CUDA_FP16_H
#define CUSIM_CUDA_FP16_H

#ifdef __cplusplus
#define CUSIM_ONE __half
#define CUSIM_TWO __half2
#define CUSIM_NAME(before, after) before##half##after
#define CUSIM_FRACTION_BITS 10
#include "cusim/float16.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

CUSIM_PURE __half2 __half2half2(__half x) {
    return {x, x};
}

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif

#endif
