// Kernels that go wrong while they run. Most leave a sticky error, which every later call repeats.
#include "../conformance.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static __global__ void write_at(int *values, size_t index) {
    values[index] = 1;
}

static __global__ void copy_quad(float4 *to, const float4 *from) {
    *to = *from;
}

static __global__ void insist_on_positive(const int *value) {
    assert(*value > 0);
}

// Whether the launch itself already reports the fault depends on timing, so nobody asks.
static void show_aftermath(void) {
    int *d_later = NULL;
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&d_later, 4));
    SHOW(cudaGetLastError());
    SHOW(cudaStreamSynchronize(0));
    SHOW(cudaFree(d_later));
}

void ask_small_overrun(void) {
    int *d_values = device_zeros(1000);
    write_at<<<1, 1>>>(d_values, 1000);
    show_status("a write 4 bytes too far", cudaDeviceSynchronize());
    write_at<<<1, 1>>>(d_values, 101000);
    show_status("a write 400 KB too far", cudaDeviceSynchronize());
    MUST(cudaFree(d_values));
}

void ask_far_write(void) {
    write_at<<<1, 1>>>(device_zeros(1000), (size_t)1 << 34);
    show_aftermath();
}

void ask_heap_write(void) {
    int reaches_heap = 0;
    MUST(cudaDeviceGetAttribute(&reaches_heap, cudaDevAttrPageableMemoryAccess, 0));
    if (reaches_heap) {
        printf("skipped = this system lets kernels use memory from malloc\n");
        return;
    }
    int *heap = (int *)calloc(1000, sizeof(int));
    write_at<<<1, 1>>>(heap, 0);
    show_aftermath();
    free(heap);
}

void ask_misaligned_load(void) {
    int *d_values = device_zeros(16);
    copy_quad<<<1, 1>>>((float4 *)(d_values + 8), (const float4 *)(d_values + 1));
    show_aftermath();
}

void ask_failed_assert(void) {
    insist_on_positive<<<1, 1>>>(device_zeros(1));
    show_aftermath();
}
