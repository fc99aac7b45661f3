/* Copying to and from __device__ and __constant__ variables, which CUDA calls symbols. */
#include "api/calls.h"
#include "core/allocations.h"

static const Allocation *find_symbol(const void *symbol) {
    const Allocation *found = allocation_of(symbol);
    return found && found->name && found->start == symbol ? found : NULL;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
    ENTER_DEVICE();
    if (!find_symbol(symbol)) return fail(cudaErrorInvalidSymbol);
    *pointer = (void *)symbol;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
    ENTER_DEVICE();
    if (!find_symbol(symbol)) return fail(cudaErrorInvalidSymbol);
    *bytes = find_symbol(symbol)->bytes;
    return cudaSuccess;
}

static cudaError_t symbol_copy_status(const void *symbol, cudaMemcpyKind kind,
                                      cudaMemcpyKind usual) {
    if (!find_symbol(symbol)) return fail(cudaErrorInvalidSymbol);
    if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection);
    return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    ENTER_DEVICE();
    cudaError_t status = symbol_copy_status(symbol, kind, cudaMemcpyHostToDevice);
    return status ? status : cudaMemcpy((char *)symbol + offset, from, bytes, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    ENTER_DEVICE();
    cudaError_t status = symbol_copy_status(symbol, kind, cudaMemcpyDeviceToHost);
    return status ? status : cudaMemcpy(to, (const char *)symbol + offset, bytes, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
    ENTER_DEVICE();
    cudaError_t status = symbol_copy_status(symbol, kind, cudaMemcpyHostToDevice);
    return status ? status : cudaMemcpyAsync((char *)symbol + offset, from, bytes, kind, stream);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    ENTER_DEVICE();
    cudaError_t status = symbol_copy_status(symbol, kind, cudaMemcpyDeviceToHost);
    return status ? status : cudaMemcpyAsync(to, (char *)symbol + offset, bytes, kind, stream);
}
