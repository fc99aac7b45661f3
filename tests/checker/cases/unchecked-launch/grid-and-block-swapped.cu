// The launch's two arguments are the wrong way round, which only matters at this size.
#include "../twice.h"

#define LAUNCH(kernel, blocks, threads, ...) kernel<<<threads, blocks>>>(__VA_ARGS__)

int main() {
    const int n = 2000 * 32;
    float *d = uploaded(n);
    LAUNCH(twice, 2000, 32, d, n); // BUG unchecked-launch
    OK(cudaDeviceSynchronize());
    return device_differs(d, n, 2);
}
