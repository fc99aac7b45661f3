/* bfloat16: a float's 8 bits of exponent, and 7 of fraction. */
#ifndef CUSIM_CUDA_BF16_H
#define CUSIM_CUDA_BF16_H

#include "cuda_fp16.h"

#ifdef __cplusplus
#define CUSIM_ONE __nv_bfloat16
#define CUSIM_TWO __nv_bfloat162
#define CUSIM_NAME(before, after) before##bfloat16##after
#define CUSIM_FRACTION_BITS 7
#include "cusim/float16.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

CUSIM_PURE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) {
    return {x, x};
}

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif

#endif
