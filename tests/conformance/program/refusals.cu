// Calls and launches that CUDA refuses, and from which a program can recover.
#include "../conformance.h"

#include <stdio.h>
#include <stdlib.h>

static __global__ void set_flag(int *flag) {
    atomicExch(flag, 1);
}

void ask_error_names(void) {
    const int codes[] = {0,   1,   2,   3,   9,   12,  13,  21,  35,  100, 101, 209, 222,
                         400, 600, 700, 701, 702, 710, 712, 713, 716, 719, 801, 999, 401,
                         800, 900, 901, 902, 903, 904, 905, 906, 907, 908, 910};
    for (size_t i = 0; i < sizeof codes / sizeof codes[0]; i++) {
        cudaError_t code = (cudaError_t)codes[i];
        printf("error %d = %s: %s\n", codes[i], cudaGetErrorName(code), cudaGetErrorString(code));
    }
}

// CUDA 12 and 13 name a bad launch differently, and either is right.
static const char *launch_answer(cudaError_t status) {
    if (status == cudaErrorInvalidValue || status == cudaErrorInvalidConfiguration)
        return "cudaErrorInvalidValue or cudaErrorInvalidConfiguration";
    return cudaGetErrorName(status);
}

static void try_launch(const char *what, dim3 grid, dim3 block, size_t shared_bytes) {
    int *d_flag = device_zeros(1);
    set_flag<<<grid, block, shared_bytes>>>(d_flag);
    printf("%s, the wait = %s\n", what, cudaGetErrorName(cudaDeviceSynchronize()));
    printf("%s, a peek = %s\n", what, launch_answer(cudaPeekAtLastError()));
    printf("%s, the last error = %s\n", what, launch_answer(cudaGetLastError()));
    printf("%s, asked again = %s\n", what, launch_answer(cudaGetLastError()));
    printf("%s, ", what);
    show_device_ints("ran", d_flag, 1);
    MUST(cudaFree(d_flag));
}

void ask_refused_launches(void) {
    try_launch("1024 threads", 1, 1024, 0);
    try_launch("1025 threads", 1, 1025, 0);
    try_launch("32 x 33 threads", 1, dim3(32, 33), 0);
    try_launch("0 blocks", 0, 32, 0);
    try_launch("0 threads", 1, 0, 0);
    try_launch("grid x 2^31", dim3(1U << 31), 1, 0);
    try_launch("grid y 65535", dim3(1, 65535), 1, 0);
    try_launch("grid y 65536", dim3(1, 65536), 1, 0);
    try_launch("grid z 65536", dim3(1, 1, 65536), 1, 0);
    try_launch("block z 64", 1, dim3(1, 1, 64), 0);
    try_launch("block z 65", 1, dim3(1, 1, 65), 0);
    try_launch("49152 shared bytes", 1, 32, 49152);
    try_launch("49153 shared bytes", 1, 32, 49153);

    int *d_flag = device_zeros(1);
    set_flag<<<1, 1025>>>(d_flag);
    set_flag<<<1, 1>>>(d_flag);
    printf("a good launch after a bad one = %s\n", launch_answer(cudaGetLastError()));
    MUST(cudaFree(d_flag));
}

static void ask_huge_allocation(void) {
    const size_t tebibyte = (size_t)1 << 40;
    char *d_data = NULL;
    SHOW(cudaMalloc(&d_data, tebibyte));
    SHOW_NUMBER(d_data == NULL);
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaPeekAtLastError());
    SHOW(cudaMalloc(&d_data, 16));
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaFree(d_data));
    SHOW(cudaMalloc(&d_data, (size_t)-4));
    SHOW(cudaGetLastError());
}

void ask_refused_allocations(void) {
    ask_huge_allocation();
    char *d_data = NULL;
    char *pinned = NULL;
    char *heap = (char *)malloc(1024);
    SHOW(cudaMalloc(&d_data, 0));
    SHOW_NUMBER(d_data == NULL);
    SHOW(cudaMalloc((void **)NULL, 16));
    SHOW(cudaFree(NULL));
    SHOW(cudaFreeHost(NULL));
    MUST(cudaMalloc(&d_data, 1024));
    MUST(cudaMallocHost(&pinned, 1024));
    SHOW(cudaFree(heap));
    SHOW(cudaFree(d_data + 256));
    SHOW(cudaFreeHost(heap));
    SHOW(cudaFreeHost(d_data));
    SHOW(cudaFree(d_data));
    SHOW(cudaFree(d_data));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaHostUnregister(heap));
    SHOW(cudaHostRegister(heap, 1024, cudaHostRegisterDefault));
    SHOW(cudaHostRegister(heap, 1024, cudaHostRegisterDefault));
    SHOW(cudaHostUnregister(heap));
    SHOW(cudaGetLastError());
    SHOW(cudaSetDevice(99));
    SHOW(cudaGetLastError());
    free(heap);
}

void ask_refused_copies(void) {
    int *d_data = device_zeros(256);
    int *heap = (int *)calloc(512, sizeof(int));
    SHOW(cudaMemcpy(d_data, heap, 1024, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d_data, heap, 1025, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d_data + 1, heap, 1024, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(heap, d_data, 2048, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyAsync(heap, d_data, 2048, cudaMemcpyDeviceToHost));
    SHOW(cudaMemset(d_data, 0, 1025));
    SHOW(cudaMemset(heap, 0, 1024));
    SHOW(cudaMemcpy(d_data, heap, 1024, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(heap, d_data, 1024, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d_data, heap, 1024, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(d_data, heap, 1024, (cudaMemcpyKind)7));
    SHOW(cudaMemcpy(NULL, heap, 1024, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d_data, NULL, 1024, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d_data, heap, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(d_data, 16, heap, 64, 32, 4, cudaMemcpyHostToDevice));
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    MUST(cudaFree(d_data));
    free(heap);
}
