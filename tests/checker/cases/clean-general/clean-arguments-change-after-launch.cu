// Correct: a launch copies its arguments once, so the host and each thread may change theirs.
#include "../case.h"

__global__ void fill(float *v, int first) {
    v += threadIdx.x;
    first += threadIdx.x;
    *v = first;
}

int main() {
    float *d = on_device(256), *next = d;
    int part = 0;
    while (part < 4) {
        fill<<<1, 64, 0, blocking_stream()>>>(next, 64 * part++);
        next += 64;
    }
    return device_differs(d, 256, 1);
}
