// The offset of a row is computed in int, and wraps around.
#include "../case.h"

__global__ void find_row(int row, int width, long long *offset) {
    *offset = row * width; // WARN integer-overflow
}
// SAYS 70000 * 70000

int main() {
    find_row<<<1, 1>>>(70000, 70000, (long long *)on_device(2));
    OK(cudaDeviceSynchronize());
}
