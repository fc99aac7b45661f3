// Copies of every shape, the kinds of host memory, and variables that live on the device.
#include "../conformance.h"

#include <stdint.h>
#include <stdlib.h>

static __constant__ int weights[4] = {1, 2, 3, 4};
static __device__ int total = 100;

static __global__ void add_ten(int *values) {
    values[threadIdx.x] += 10;
}

static __global__ void add_row_number(char *rows, size_t pitch_bytes) {
    int *row = (int *)(rows + threadIdx.y * pitch_bytes);
    row[threadIdx.x] += 100 * (int)threadIdx.y;
}

static __global__ void add_weights(void) {
    atomicAdd(&total, weights[threadIdx.x]);
}

static void ask_flat_copies(void) {
    const int ramp[4] = {1, 2, 3, 4};
    int back[4] = {0};
    int *d_values = device_zeros(8);
    SHOW_NUMBER((uintptr_t)d_values % 256);
    SHOW(cudaMemcpy(d_values, ramp, sizeof ramp, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d_values + 5, d_values, 3 * sizeof(int), cudaMemcpyDeviceToDevice));
    show_device_ints("after both", d_values, 8);
    SHOW(cudaMemcpy(back, d_values + 3, sizeof back, cudaMemcpyDefault));
    show_ints("direction inferred", back, 4);
    SHOW(cudaMemcpy(back, ramp, sizeof back, cudaMemcpyHostToHost));
    show_ints("host to host", back, 4);
    SHOW(cudaMemset(d_values, 1, 6));
    SHOW(cudaMemsetAsync(d_values + 2, 0x1ff, 4));
    show_device_ints("memset sets bytes", d_values, 4);
    MUST(cudaFree(d_values));
}

static void ask_pitched_copies(void) {
    int table[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const size_t row_bytes = 3 * sizeof(int);
    char *d_rows = NULL;
    size_t pitch = 0;
    SHOW(cudaMallocPitch(&d_rows, &pitch, row_bytes, 4));
    SHOW_NUMBER(pitch > row_bytes && pitch % 128 == 0);
    SHOW(cudaMemcpy2D(d_rows, pitch, table, row_bytes, row_bytes, 4, cudaMemcpyHostToDevice));
    add_row_number<<<1, dim3(3, 4)>>>(d_rows, pitch);
    SHOW(cudaMemset2D(d_rows + pitch, pitch, 0, sizeof(int), 2));
    SHOW(cudaMemcpy2D(table, row_bytes, d_rows, pitch, row_bytes, 4, cudaMemcpyDeviceToHost));
    show_ints("table", table, 12);
    MUST(cudaFree(d_rows));
}

void ask_copies(void) {
    ask_flat_copies();
    ask_pitched_copies();
}

static int memory_type(const void *pointer) {
    cudaPointerAttributes attributes;
    MUST(cudaPointerGetAttributes(&attributes, pointer));
    return (int)attributes.type;
}

static void ask_mapped(const char *question, int *host) {
    int *d_view = NULL;
    for (int i = 0; i < 4; i++)
        host[i] = i;
    SHOW(cudaHostGetDevicePointer((void **)&d_view, host, 0));
    add_ten<<<1, 4>>>(d_view);
    MUST(cudaDeviceSynchronize());
    show_ints(question, host, 4);
    SHOW_NUMBER(memory_type(host + 1));
}

void ask_host_memory(void) {
    int *mapped = NULL;
    SHOW(cudaHostAlloc(&mapped, 4096, cudaHostAllocMapped));
    ask_mapped("mapped", mapped);
    SHOW(cudaFreeHost(mapped));

    int *heap = (int *)aligned_alloc(4096, 4096);
    SHOW(cudaHostRegister(heap, 4096, cudaHostRegisterMapped));
    ask_mapped("registered", heap);
    SHOW(cudaHostUnregister(heap));
    SHOW_NUMBER(memory_type(heap));
    SHOW(cudaHostGetDevicePointer((void **)&mapped, heap, 0));
    free(heap);

    int *d_values = device_zeros(4);
    SHOW_NUMBER(memory_type(d_values + 1));
    MUST(cudaFree(d_values));
}

void ask_symbols(void) {
    const int replacements[2] = {30, 40};
    int sum = 0;
    add_weights<<<1, 4>>>();
    SHOW(cudaMemcpyFromSymbol(&sum, total, sizeof sum));
    SHOW_NUMBER(sum);
    SHOW(cudaMemcpyToSymbol(weights, replacements, sizeof replacements, 2 * sizeof(int)));
    add_weights<<<1, 4>>>();

    int *d_total = NULL;
    size_t bytes = 0;
    SHOW(cudaGetSymbolAddress((void **)&d_total, total));
    show_device_ints("total", d_total, 1);
    SHOW(cudaGetSymbolSize(&bytes, weights));
    SHOW_NUMBER(bytes);
    SHOW(cudaMemcpyToSymbol(sum, replacements, sizeof sum));
}
