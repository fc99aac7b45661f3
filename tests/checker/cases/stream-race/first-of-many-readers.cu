// Of a thousand streams that read one table, the host waits for all but one before changing it.
#include "../case.h"

enum { COUNT = 1000 };

int main() {
    float *table = uploaded(1), *d = on_device(COUNT);
    static cudaStream_t streams[COUNT];
    for (int i = 0; i < COUNT; i++) {
        streams[i] = non_blocking_stream();
        OK(cudaMemcpyAsync(d + i, table, sizeof(float), D2D, streams[i])); // NOTE
    }
    for (int i = 0; i < COUNT; i++) {
        if (i != 340) OK(cudaStreamSynchronize(streams[i]));
        OK(cudaStreamDestroy(streams[i]));
        cudaStream_t next = non_blocking_stream(); // waiting for a later stream is no help
        OK(cudaEventRecord(new_event(), next));
        OK(cudaStreamSynchronize(next));
    }
    OK(cudaMemset(table, 0, sizeof(float))); // BUG stream-race
    return 0;
}
// SAYS in stream 341 reads it
