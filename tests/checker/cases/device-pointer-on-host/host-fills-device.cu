// The host fills a device array with a loop.
#include "../case.h"

int main() {
    float *d;
    OK(cudaMalloc(&d, 64 * sizeof(float))); // NOTE
    for (int i = 0; i < 64; i++)
        d[i] = i; // BUG device-pointer-on-host
    return device_differs(d, 64, 1);
}
