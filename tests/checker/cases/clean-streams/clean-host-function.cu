// Correct: a host function reads a download with no wait, since its stream runs it afterwards.
#include "../twice.h"

static int wrong = 1;

static void CUDART_CB inspect(void *h) {
    wrong = differs((const float *)h, 256, 2);
}

int main() {
    float *h = pinned(256), *d = uploaded(256);
    cudaStream_t s = blocking_stream();
    twice<<<1, 256, 0, s>>>(d, 256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H, s));
    OK(cudaLaunchHostFunc(s, inspect, h));
    OK(cudaStreamSynchronize(s));
    return wrong;
}
