/**
 * @file
 * Describing matrices to Hopper's Tensor Memory Accelerator (TMA).
 */
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>

#include "cuda_check.h"

/** The columns of a box: 128 bytes, which is the width of the swizzle. */
#define BOX_COLS 64

/**
 * Describes `matrices` row-major matrices of halves, which follow each other in device memory.
 *
 * TMA moves them in boxes of `box_rows` x BOX_COLS, which are swizzled in shared memory. A box
 * must start at a multiple of 1024 bytes there. `cols` must be a multiple of 8.
 */
static inline CUtensorMap tensor_map_of(const half *data, size_t matrices, size_t rows, size_t cols,
                                        unsigned box_rows) {
    // The function is in the driver. Asking for its address saves linking with that library.
    static decltype(&cuTensorMapEncodeTiled) encode;
    if (!encode)
        CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encode,
                                                    12000, cudaEnableDefault, NULL));

    const cuuint64_t sides[] = {cols, rows, matrices};
    const cuuint64_t stride_bytes[] = {cols * sizeof(half), rows * cols * sizeof(half)};
    const cuuint32_t box[] = {BOX_COLS, box_rows, 1}, steps[] = {1, 1, 1};
    CUtensorMap map;
    CUresult result =
        encode(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 3, (void *)data, sides, stride_bytes, box,
               steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
               CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    CUDA_CHECK(result == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue);
    return map;
}
