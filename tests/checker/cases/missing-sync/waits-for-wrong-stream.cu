// The host waits for the last stream and reads the results of both.
#include "../case.h"

int main() {
    float *h = pinned(512), *d = uploaded(512);
    cudaStream_t s[2] = {blocking_stream(), blocking_stream()};
    for (int k = 0; k < 2; k++)
        OK(cudaMemcpyAsync(h + 256 * k, d + 256 * k, 256 * sizeof(float), D2H, s[k])); // NOTE
    OK(cudaStreamSynchronize(s[1]));
    if (h[300] != 300) return 1;
    return h[3] != 3; // BUG missing-sync
}
