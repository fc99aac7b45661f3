// Correct: the host polls a stream, and then an event, instead of waiting.
#include "../twice.h"

int main() {
    float *h = pinned(256);
    cudaStream_t s = non_blocking_stream();
    cudaEvent_t done = new_event();
    twice<<<1, 256, 0, s>>>(h, 256);
    while (cudaStreamQuery(s) == cudaErrorNotReady) {
    }
    if (differs(h, 256, 2)) return 1;

    twice<<<1, 256, 0, s>>>(h, 256);
    OK(cudaEventRecord(done, s));
    while (cudaEventQuery(done) != cudaSuccess) {
    }
    return differs(h, 256, 4);
}
