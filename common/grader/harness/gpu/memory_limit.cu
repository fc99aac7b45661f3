// Makes a real GPU appear to have less free memory.
//
// Really filling the card could freeze a desktop. So the linker's --wrap sends three CUDA calls to
// the functions below, which count the allocations against a limit.
#include "../harness.h"

enum { MAX_ALLOCATIONS = 1024 };

static size_t limit_bytes; // 0 until a harness sets one.
static size_t held_bytes;
static struct {
    void *pointer;
    size_t bytes;
} allocations[MAX_ALLOCATIONS];

static int slot_of(const void *pointer) {
    for (int slot = 0; slot < MAX_ALLOCATIONS; slot++)
        if (allocations[slot].pointer == pointer) return slot;
    return -1;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {
cudaError_t __real_cudaMalloc(void **pointer, size_t bytes);
cudaError_t __real_cudaFree(void *pointer);
cudaError_t __real_cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes);

cudaError_t __wrap_cudaMalloc(void **pointer, size_t bytes) {
    if (limit_bytes == 0) return __real_cudaMalloc(pointer, bytes);
    // An impossibly large request makes CUDA itself fail, so that the last error is set too.
    int slot = slot_of(NULL);
    if (slot < 0 || bytes > limit_bytes - held_bytes)
        return __real_cudaMalloc(pointer, (size_t)1 << 50);
    cudaError_t status = __real_cudaMalloc(pointer, bytes);
    if (status != cudaSuccess) return status;
    allocations[slot].pointer = *pointer;
    allocations[slot].bytes = bytes;
    held_bytes += bytes;
    return status;
}

cudaError_t __wrap_cudaFree(void *pointer) {
    int slot = pointer ? slot_of(pointer) : -1;
    if (slot >= 0) {
        held_bytes -= allocations[slot].bytes;
        allocations[slot].pointer = NULL;
    }
    return __real_cudaFree(pointer);
}

cudaError_t __wrap_cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    cudaError_t status = __real_cudaMemGetInfo(free_bytes, total_bytes);
    if (status == cudaSuccess && limit_bytes != 0) *free_bytes = limit_bytes - held_bytes;
    return status;
}
}
// NOLINTEND(bugprone-reserved-identifier)

void harness_limit_device_memory(size_t bytes) {
    limit_bytes = held_bytes + bytes;
}
