// The time is asked for before the events are reached. The last error does not tell of that.
#include "../twice.h"

int main() {
    float *d = uploaded(256), msec = 0;
    cudaEvent_t start = new_event(), stop = new_event();
    cudaEventRecord(start);
    twice<<<1, 256>>>(d, 256);
    cudaEventRecord(stop);
    cudaEventElapsedTime(&msec, start, stop); // WARN unchecked-call
    OK(cudaGetLastError());
    return 0;
}
// SAYS cudaEventSynchronize
