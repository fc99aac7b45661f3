// Correct: a 3D launch is made by a macro, with spaces in its brackets and NULL for an argument.
#include "../case.h"

// clang-format off
#define LAUNCH_3D(kernel, side, ...) \
    kernel << <dim3((side + 3) / 4, (side + 3) / 4, (side + 3) / 4), dim3(4, 4, 4) >> >(__VA_ARGS__)
// clang-format on

namespace volume {
__global__ void number(float *v, size_t side, const float *offset, double scale = 1) {
    uint3 at = {blockIdx.x * 4 + threadIdx.x, blockIdx.y * 4 + threadIdx.y,
                blockIdx.z * 4 + threadIdx.z};
    if (at.x >= side || at.y >= side || at.z >= side) return;
    size_t i = (at.z * side + at.y) * side + at.x;
    v[i] = scale * i + (offset ? *offset : 0);
}
} // namespace volume

int main() {
    float *d = on_device(1000);
    puts("a string is not a launch: kernel<<<1, 1>>>(");
    if (d != NULL)
        LAUNCH_3D(volume::number, 10, d, 10, NULL, 3);
    else
        return 1;
    return device_differs(d, 1000, 3);
}
