// The last chunk is downloaded at full length, past the end of a pinned array.
#include "../case.h"

int main() {
    const int n = 1000, chunk = 256;
    float *h = pinned(n), *d = uploaded(4 * chunk);
    cudaStream_t s = blocking_stream();
    for (int at = 0; at < n; at += chunk)
        cudaMemcpyAsync(h + at, d + at, chunk * sizeof(float), D2H, s); // BUG out-of-bounds
    OK(cudaStreamSynchronize(s));
    return differs(h, n, 1);
}
