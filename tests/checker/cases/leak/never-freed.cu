// The program is right, and keeps its device memory to the end.
#include "../twice.h"

int main() {
    float *d;
    OK(cudaMalloc(&d, 256 * sizeof(float))); // WARN leak
    OK(cudaMemset(d, 0, 256 * sizeof(float)));
    twice<<<1, 256>>>(d, 256);
    return device_differs(d, 256, 0);
}
