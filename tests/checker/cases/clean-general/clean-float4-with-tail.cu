// Correct: floats are read four at a time, and the last few one by one.
#include "../case.h"

__host__ __device__ inline float4 operator*(float4 v, float k) {
    return make_float4(v.x * k, v.y * k, v.z * k, v.w * k);
}

__global__ void twice(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 *quads = reinterpret_cast<float4 *>(v);
    if (i < n / 4) quads[i] = quads[i] * 2;
    if (i < n % 4) v[n - 1 - i] *= 2;
}

int main() {
    float *d = uploaded(1003);
    twice<<<2, 128>>>(d, 1003);
    return device_differs(d, 1003, 2);
}
