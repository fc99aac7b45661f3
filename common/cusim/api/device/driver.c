/* The driver's calls that make a tensor map. */
#include <string.h>

#include "api/calls.h"
#include "core/report.h"
#include "cuda.h"
#include "ptx/tensor_map.h"

enum { MAX_BOX = 256, MAX_STEP = 8, ALIGNMENT = 16 };

_Static_assert(sizeof(TensorMap) <= sizeof(CUtensorMap), "a tensor map holds the simulator's");

CUresult cuInit(unsigned flags) {
    return flags ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
    *name = error ? "CUDA_ERROR_INVALID_VALUE" : "CUDA_SUCCESS";
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    *text = error ? "invalid argument" : "no error";
    return CUDA_SUCCESS;
}

CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t rank,
                                void *start, const cuuint64_t *sizes, const cuuint64_t *strides,
                                const cuuint32_t *box, const cuuint32_t *steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
    static const uint8_t element_bytes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2};
    (void)promotion;
    if (interleave || type > CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 ||
        swizzle > CU_TENSOR_MAP_SWIZZLE_128B)
        stop_unsupported(__builtin_return_address(0),
                         "the simulator does not have this type or layout of tensor map");
    if (!map || !sizes || !box || !steps || rank < 1 || rank > MAX_RANK || (rank > 1 && !strides) ||
        (uintptr_t)start % ALIGNMENT || (fill && type < CU_TENSOR_MAP_DATA_TYPE_FLOAT16))
        return CUDA_ERROR_INVALID_VALUE;
    TensorMap made = {.mark = TENSOR_MAP_MARK,
                      .rank = (uint8_t)rank,
                      .element_bytes = element_bytes[type],
                      .swizzle_bytes = (uint8_t)(ALIGNMENT << swizzle),
                      .fills_with_nan = fill,
                      .start = start};
    for (unsigned axis = 0; axis < rank; axis++) {
        made.sizes[axis] = sizes[axis];
        made.strides[axis] = axis ? strides[axis - 1] : 0;
        if (sizes[axis] - 1 > UINT32_MAX || box[axis] - 1 >= MAX_BOX ||
            steps[axis] - 1 >= MAX_STEP || made.strides[axis] % ALIGNMENT ||
            made.strides[axis] >> 40)
            return CUDA_ERROR_INVALID_VALUE;
        made.steps[axis] = (uint16_t)(axis ? steps[axis] : 1);
        made.box[axis] = (uint16_t)((box[axis] - 1) / made.steps[axis] + 1);
    }
    unsigned row_bytes = box[0] * made.element_bytes;
    if (row_bytes % ALIGNMENT || (swizzle && row_bytes > made.swizzle_bytes))
        return CUDA_ERROR_INVALID_VALUE;
    memcpy(memset(map, 0, sizeof *map), &made, sizeof made);
    return CUDA_SUCCESS;
}

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult *result) {
    ENTER();
    if (!name || !function || flags > cudaEnablePerThreadDefaultStream)
        return fail(cudaErrorInvalidValue);
    if (strcmp(name, "cuTensorMapEncodeTiled") != 0)
        stop_unsupported(current_call.site, "the simulator does not have the driver API (`%s`)",
                         name);
    *function = (void *)cuTensorMapEncodeTiled;
    if (result) *result = cudaDriverEntryPointSuccess;
    return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult *result) {
    ENTER();
    if (version > CUDART_VERSION) return fail(cudaErrorInvalidValue);
    return cudaGetDriverEntryPoint(name, function, flags, result);
}
