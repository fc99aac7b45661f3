#include "ours.h"

#define main step04_main
#include "../../../step04-giga-scale/main.cu"

void launch_alone(DeviceVectors d, size_t n) {
    add_alone<<<1, 1>>>(d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
}

void launch_one_each(DeviceVectors d, size_t n) {
    add_one_each<<<divide_rounding_up(n, BLOCK), BLOCK>>>(d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
}

static unsigned tuned_block = BLOCK;

unsigned tune_four_each(DeviceVectors d, size_t n) {
    tuned_block = fastest_block(d, n);
    return tuned_block;
}

void launch_four_each(DeviceVectors d, size_t n) {
    add_four_each<<<divide_rounding_up(n, 4 * tuned_block), tuned_block>>>(d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
}

void launch_four_each_by_pointer(DeviceVectors d, size_t n) {
    volatile Kernel hidden = add_four_each; // or the compiler would see through the pointer
    Kernel kernel = hidden;
    kernel<<<divide_rounding_up(n, 4 * tuned_block), tuned_block>>>(d.a, d.b, d.c, n);
    CUDA_CHECK_LAUNCH();
}
