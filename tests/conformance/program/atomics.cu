// Atomic operations: what each returns, and what 1,024 threads leave behind in any order.
#include "../conformance.h"

typedef struct {
    int sum, difference, least, greatest, swapped_sum, shared_sum;
    unsigned all_bits, any_bits, odd_bits, wrapped_up, wrapped_down;
    unsigned long long wide_sum, wide_greatest;
    float float_sum;
    double double_sum;
} Totals;

static __device__ void add_by_swapping(int *sum, int value) {
    int expected = 0;
    int found = 0;
    do {
        expected = found;
        found = atomicCAS(sum, expected, expected + value);
    } while (found != expected);
}

static __global__ void accumulate(Totals *totals) {
    __shared__ int block_sum;
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (threadIdx.x == 0) block_sum = 0;
    __syncthreads();
    atomicAdd(&block_sum, i);
    atomicAdd(&totals->sum, i);
    atomicSub(&totals->difference, 2);
    atomicMin(&totals->least, 500 - i);
    atomicMax(&totals->greatest, 500 - i);
    add_by_swapping(&totals->swapped_sum, 3);
    atomicAnd(&totals->all_bits, ~(1U << (i % 7U)));
    atomicOr(&totals->any_bits, 1U << (i % 9U));
    atomicXor(&totals->odd_bits, (unsigned)(i * i));
    atomicInc(&totals->wrapped_up, 99);
    atomicDec(&totals->wrapped_down, 99);
    atomicAdd(&totals->wide_sum, 1ULL << 33);
    atomicMax(&totals->wide_greatest, (unsigned long long)i << 33);
    atomicAdd(&totals->float_sum, 0.5F);
    atomicAdd(&totals->double_sum, 0.25);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&totals->shared_sum, block_sum);
}

static __global__ void return_old_values(int *out) {
    out[1] = atomicAdd(out, 5);
    out[2] = atomicExch(out, 7);
    out[3] = atomicCAS(out, 6, 1);
    out[4] = atomicCAS(out, 7, 2);
    out[5] = atomicMax(out, 9);
    out[6] = (int)atomicInc((unsigned *)out, 3);
}

static void show_totals(const Totals *totals) {
    SHOW_NUMBER(totals->sum);
    SHOW_NUMBER(totals->difference);
    SHOW_NUMBER(totals->least);
    SHOW_NUMBER(totals->greatest);
    SHOW_NUMBER(totals->swapped_sum);
    SHOW_NUMBER(totals->shared_sum);
    SHOW_NUMBER(totals->all_bits);
    SHOW_NUMBER(totals->any_bits);
    SHOW_NUMBER(totals->odd_bits);
    SHOW_NUMBER(totals->wrapped_up);
    SHOW_NUMBER(totals->wrapped_down);
    SHOW_NUMBER(totals->wide_sum);
    SHOW_NUMBER(totals->wide_greatest);
    SHOW_NUMBER(totals->float_sum);
    SHOW_NUMBER(totals->double_sum);
}

void ask_atomics(void) {
    Totals totals = {};
    Totals *d_totals = NULL;
    totals.all_bits = 0xffff;
    MUST(cudaMalloc(&d_totals, sizeof totals));
    MUST(cudaMemcpy(d_totals, &totals, sizeof totals, cudaMemcpyHostToDevice));
    accumulate<<<8, 128>>>(d_totals);
    MUST(cudaMemcpy(&totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost));
    show_totals(&totals);
    MUST(cudaFree(d_totals));

    int *d_out = device_zeros(7);
    return_old_values<<<1, 1>>>(d_out);
    show_device_ints("the final value, then each old one", d_out, 7);
    MUST(cudaFree(d_out));
}
