// The kernel is handed the address of one of main's variables.
// SAYS address of a host variable
#include "../case.h"

__global__ void add(int a, int b, int *sum) {
    *sum = a + b; // BUG host-pointer-on-device
}

int main() {
    int sum = 0;
    add<<<1, 1>>>(2, 7, &sum);
    cudaDeviceSynchronize();
    return sum != 9;
}
