// The array is float, and the memset counts doubles.
#include "../case.h"

int main() {
    float *d = uploaded(100);
    cudaMemset(d, 0, 100 * sizeof(double)); // BUG out-of-bounds
    return device_differs(d, 100, 0);
}
