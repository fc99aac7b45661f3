// The kernel takes a struct on the host's stack by reference.
// SAYS pass it by value
// NEVER SAYS the one from cudaMalloc
#include "../case.h"

struct Settings {
    float factor;
};

__global__ void scale(float *v, const Settings &settings) {
    v[threadIdx.x] *= settings.factor; // BUG host-pointer-on-device
}

int main() {
    Settings settings = {2};
    float *d = uploaded(64);
    scale<<<1, 64>>>(d, settings);
    return device_differs(d, 64, 2);
}
