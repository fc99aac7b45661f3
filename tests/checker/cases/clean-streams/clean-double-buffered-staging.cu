// Correct: a staging buffer is refilled after its event, which on the first lap was never recorded.
#include "../case.h"

int main() {
    const size_t bytes = 256 * sizeof(float);
    float *h = on_heap(2048), *d = on_device(2048), *staging[2] = {pinned(256), pinned(256)};
    cudaEvent_t sent[2] = {new_event(), new_event()};
    cudaStream_t s = blocking_stream();
    for (int k = 0; k < 8; k++) {
        OK(cudaEventSynchronize(sent[k % 2]));
        memcpy(staging[k % 2], h + 256 * k, bytes);
        OK(cudaMemcpyAsync(d + 256 * k, staging[k % 2], bytes, H2D, s));
        OK(cudaEventRecord(sent[k % 2], s));
    }
    return device_differs(d, 2048, 1);
}
