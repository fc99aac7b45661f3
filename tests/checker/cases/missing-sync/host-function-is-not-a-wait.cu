// Queueing a host function behind the download does not make the host wait for either.
#include "../case.h"

static void CUDART_CB announce(void *) {
    puts("arrived");
}

int main() {
    float *h = pinned(256), *d = uploaded(256);
    cudaStream_t s = blocking_stream();
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s)); // NOTE
    OK(cudaLaunchHostFunc(s, announce, NULL));
    return h[3] != 3; // BUG missing-sync
}
