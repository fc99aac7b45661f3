// Correct: with no wait in sight, the default stream orders the blocking streams around it.
#include "../twice.h"

int main() {
    float *h = pinned(256), *d = on_device(256);
    cudaStream_t up = blocking_stream(), down = blocking_stream();
    OK(cudaMemcpyAsync(d, h, 256 * sizeof(float), H2D, up));
    twice<<<1, 256>>>(d, 256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, down));
    OK(cudaStreamSynchronize(down));
    return differs(h, 256, 2);
}
