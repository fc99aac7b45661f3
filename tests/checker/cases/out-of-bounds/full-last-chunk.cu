// The last chunk is uploaded at full length, from beyond the end of the host's array.
#include "../twice.h"

int main() {
    const int n = 1000, chunk = 256;
    float *h = on_heap(n), *out = on_heap(4 * chunk), *d = on_device(chunk);
    for (int at = 0; at < n; at += chunk) {
        OK(cudaMemcpy(d, h + at, chunk * sizeof(float), H2D)); // BUG out-of-bounds
        twice<<<1, chunk>>>(d, chunk);
        OK(cudaMemcpy(out + at, d, chunk * sizeof(float), D2H));
    }
    return differs(out, n, 2);
}
