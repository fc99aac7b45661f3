// Allocates and copies test arrays. It is compiled with the checks on, so that the checker knows
// their bounds.
#include "runtime.h"

#include <stdlib.h>
#include <string.h>

static size_t largest_array_bytes;

size_t harness_largest_array_bytes(void) {
    return largest_array_bytes;
}

static void require(cudaError_t status, const char *action) {
    if (status != cudaSuccess)
        harness_fail("CUDA error when the grader tried to %s: %s (%s)", action,
                     cudaGetErrorName(status), cudaGetErrorString(status));
}

void harness_checked_copy(void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
}

void *harness_alloc(size_t bytes, HarnessMemory memory) {
    void *array = NULL;
    if (bytes == 0) bytes = 1;
    if (bytes > largest_array_bytes) largest_array_bytes = bytes;
    if (memory == HARNESS_PINNED)
        require(cudaMallocHost(&array, bytes), "allocate pinned memory");
    else
        array = malloc(bytes);
    if (!array) harness_fail("no host memory is left for %zu bytes of test data.", bytes);
    return array;
}

void *harness_zeros(size_t bytes) {
    return calloc(bytes, 1);
}

void *harness_upload(const void *host, size_t bytes) {
    void *device = NULL;
    require(cudaMalloc(&device, bytes), "allocate device memory");
    require(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice), "upload its data");
    require(cudaDeviceSynchronize(), "wait for its upload");
    return device;
}

void *harness_download(const void *device, size_t bytes) {
    void *host = harness_alloc(bytes, HARNESS_PAGEABLE);
    require(cudaGetLastError(), "continue after the last launch");
    require(cudaDeviceSynchronize(), "wait for the device");
    require(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost), "download the result");
    return host;
}
