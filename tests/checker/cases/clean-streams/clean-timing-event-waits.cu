// Correct: the only wait is for a timing event, which the default stream puts behind both streams.
#include "../twice.h"

int main() {
    float *h = pinned(512), *d = uploaded(512), msec;
    cudaEvent_t start = new_event(), stop = new_event();
    OK(cudaEventRecord(start));
    for (int at = 0; at < 512; at += 256) {
        cudaStream_t s = blocking_stream();
        twice<<<1, 256, 0, s>>>(d + at, 256);
        OK(cudaMemcpyAsync(h + at, d + at, 256 * sizeof(float), D2H, s));
    }
    OK(cudaEventRecord(stop));
    OK(cudaEventSynchronize(stop));
    OK(cudaEventElapsedTime(&msec, start, stop));
    return differs(h, 512, 2);
}
