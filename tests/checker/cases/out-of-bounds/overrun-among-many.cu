// An overrun is still told of its own array when thousands are allocated.
#include "../twice.h"

int main() {
    for (int k = 0; k < 5000; k++)
        on_device(1);
    float *d = uploaded(100);
    on_device(1);
    OK(cudaMemset(d + 3000, 0, sizeof(float))); // BUG out-of-bounds
    twice<<<1, 100>>>(d, 100);
    return 0;
}
// SAYS from byte 12000 of 400
