// A small project with three inputs in half precision, three sides and a tolerance of its own.
#include <cuda_fp16.h>

#include "project.h"

struct Problem {
    const half *q, *k, *v;
    half *out;
    size_t count;
};

// The last element is made too large by the fraction `error`.
__global__ void multiply_add(Problem p, float error) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= p.count) return;
    float value = __half2float(p.q[i]) * __half2float(p.k[i]) + __half2float(p.v[i]);
    p.out[i] = __float2half(i == p.count - 1 ? value * (1 + error) : value);
}

static void launch_right(const Problem *p) {
    multiply_add<<<divide_rounding_up(p->count, 64), 64>>>(*p, 0);
}

static void launch_wrong(const Problem *p) {
    multiply_add<<<divide_rounding_up(p->count, 64), 64>>>(*p, 0x1p-8f);
}

static void launch_nothing(const Problem *) {
}

static Cost cost_of(const size_t size[]) {
    double count = (double)size[0] * size[1] * size[2], bytes = 4 * count * sizeof(half);
    Cost cost = {.host_bytes = bytes + count * sizeof(float), .device_bytes = bytes, .work = count};
    return cost;
}

static Project project = {
    .summary = "Computes q k + v for each element.",
    .size_name = "HEADSxLENGTHxSIZE",
    .gpu_size = {2, 3, 5},
    .simulator_size = {2, 3, 5},
    .versions = {{"right", launch_right}, {"wrong", launch_wrong}, {"nothing", launch_nothing}},
    .cost = cost_of,
    .work_unit = "elements",
    .absolute_tolerance = 0x1p-25, // half of the step between subnormal halves
    .relative_tolerance = 0x1p-11, // half of the step between the others
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    choose_size(&project);
    size_t heads = project.size[0], length = project.size[1], size = project.size[2];
    size_t count = heads * length * size;

    // The values have both signs, and range from subnormal to about 1.
    const char *names[] = {"q", "k", "v"};
    half *host = ALLOCATE(half, 4 * count), *device;
    for (size_t i = 0; i < 3 * count; i++) {
        float value = random_float(project.seed, i) - 0.5f;
        host[i] = __float2half(ldexpf(value, -(int)((count - 1 - i % count) % 20)));
    }
    float *expected = ALLOCATE(float, count);
    for (size_t i = 0; i < count; i++)
        expected[i] = __half2float(host[i]) * __half2float(host[count + i]) +
                      __half2float(host[2 * count + i]);
    CUDA_CHECK(cudaMalloc(&device, 4 * count * sizeof(half)));
    CUDA_CHECK(cudaMemcpy(device, host, 3 * count * sizeof(half), cudaMemcpyHostToDevice));

    for (int k = 0; k < 3; k++)
        register_input(&project, names[k],
                       matrices_of(FLOAT16, host + k * count, heads, length, size));
    register_output(&project, matrices_of(FLOAT16, host + 3 * count, heads, length, size),
                    device + 3 * count);
    expect_output(&project, FLOAT32, expected);
    Problem problem = {device, device + count, device + 2 * count, device + 3 * count, count};
    int status = run_versions(&project, &problem);

    CUDA_CHECK(cudaFree(device));
    free(host);
    free(expected);
    return status;
}
