// Indices, shared memory, barriers and printf.
#include "../conformance.h"

#include <stdio.h>

static __global__ void write_coordinates(int *out) {
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned block_digits = blockIdx.z * 100 + blockIdx.y * 10 + blockIdx.x;
    unsigned thread_digits = threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] =
        (int)(block_digits * 1000 + thread_digits);
}

static __global__ void reverse_twice_shifted(int *out) {
    __shared__ int fixed[8];
    extern __shared__ int sized_at_launch[];
    unsigned t = threadIdx.x;
    fixed[t] = (int)(blockIdx.x * 10 + t);
    __syncthreads();
    sized_at_launch[(t + 1) % 8] = fixed[7 - t];
    __syncthreads();
    out[blockIdx.x * 8 + t] = sized_at_launch[7 - t];
}

static __global__ void count_at_barriers(int *out) {
    int t = (int)threadIdx.x;
    int multiples = __syncthreads_count(t % 3 == 0);
    int all_small = __syncthreads_and(t < 99);
    int all_valid = __syncthreads_and(t < 100);
    int any_last = __syncthreads_or(t == 99);
    if (t != 0) return;
    out[0] = multiples;
    out[1] = all_small != 0;
    out[2] = all_valid != 0;
    out[3] = any_last != 0;
}

static __global__ void print_formats(int number, double fraction) {
    printf("device printf = %d %5u %#x %lld %.3f %e %c %s %%\n", number, threadIdx.x, 255,
           1LL << 40, fraction, fraction, 'c', "text");
}

void ask_blocks(void) {
    int *d_out = device_zeros(64);
    write_coordinates<<<dim3(2, 2, 2), dim3(2, 2, 2)>>>(d_out);
    show_device_ints("coordinates", d_out, 64);
    reverse_twice_shifted<<<2, 8, 8 * sizeof(int)>>>(d_out);
    show_device_ints("through shared memory", d_out, 16);
    count_at_barriers<<<1, 100>>>(d_out);
    show_device_ints("barrier count, and, and, or", d_out, 4);
    print_formats<<<1, 1>>>(-7, 0.125F);
    MUST(cudaFree(d_out));

    dim3 partial(5);
    SHOW_NUMBER(partial.x * 100 + partial.y * 10 + partial.z);
}
