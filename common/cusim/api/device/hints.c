/* These check their arguments, and have nothing else to do. */
#include "cusim/hints.h"

#include "api/calls.h"
#include "api/streams/queues.h"
#include "core/allocations.h"

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value) {
    ENTER_DEVICE();
    if (!find_stream(stream)) return fail(cudaErrorInvalidResourceHandle);
    return value && attribute == cudaStreamAttributeAccessPolicyWindow
               ? cudaSuccess
               : fail(cudaErrorInvalidValue);
}

// The card's range of priorities holds only 0.
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    ENTER_DEVICE();
    if (!find_stream(stream)) return fail(cudaErrorInvalidResourceHandle);
    if (!priority) return fail(cudaErrorInvalidValue);
    *priority = 0;
    return cudaSuccess;
}

cudaError_t cudaCtxResetPersistingL2Cache(void) {
    ENTER_DEVICE();
    return cudaSuccess;
}

// The simulated card lets the host and every stream use managed memory, wherever it is attached.
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                     unsigned flags) {
    ENTER_DEVICE();
    if (!find_stream(stream)) return fail(cudaErrorInvalidResourceHandle);
    const Allocation *memory = allocation_of(pointer);
    bool is_whole =
        is_live(memory) && memory->kind == CUSIM_MANAGED && (bytes == 0 || bytes == memory->bytes);
    bool is_known =
        flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle;
    return is_whole && is_known ? cudaSuccess : fail(cudaErrorInvalidValue);
}
