// A struct that is passed by value is read past the end.
#include "../case.h"

struct Point {
    float x, y, z;
};
__device__ float height(Point p) {
    return p.z;
}

__global__ void heights(const Point *points, float *out) {
    out[threadIdx.x] = height(points[threadIdx.x]); // BUG out-of-bounds
}

int main() {
    heights<<<1, 32>>>((Point *)uploaded(3 * 30), on_device(32));
    OK(cudaDeviceSynchronize());
}
