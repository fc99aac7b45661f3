// Correct: each stream reuses its own buffer without a wait, and the last chunk is short.
#include "../twice.h"

int main() {
    const int n = 2000, chunk = 256;
    float *h = pinned(n), *d[3] = {on_device(chunk), on_device(chunk), on_device(chunk)};
    cudaStream_t s[3] = {non_blocking_stream(), non_blocking_stream(), non_blocking_stream()};
    for (int at = 0, k = 0; at < n; at += chunk, k = (k + 1) % 3) {
        int count = min(chunk, n - at);
        OK(cudaMemcpyAsync(d[k], h + at, count * sizeof(float), H2D, s[k]));
        twice<<<1, chunk, 0, s[k]>>>(d[k], count);
        OK(cudaMemcpyAsync(h + at, d[k], count * sizeof(float), D2H, s[k]));
    }
    OK(cudaDeviceSynchronize());
    return differs(h, n, 2);
}
