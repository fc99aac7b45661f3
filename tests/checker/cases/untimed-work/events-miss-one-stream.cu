// The default stream's events time its own kernels, but not those of a non-blocking stream.
#include "../twice.h"

int main() {
    float *d = uploaded(64), msec = 0;
    OK(cudaMemset(d, 0, 64 * sizeof *d));
    OK(cudaDeviceSynchronize());
    cudaStream_t side = non_blocking_stream();
    cudaEvent_t start = new_event(), stop = new_event();
    for (int round = 0; round < 1000; round++) {
        OK(cudaEventRecord(start));
        twice<<<1, 32, 0, side>>>(d, 32); // NOTE
        twice<<<1, 32>>>(d + 32, 32);
        OK(cudaEventRecord(stop)); // NOTE
        OK(cudaDeviceSynchronize());
        OK(cudaEventElapsedTime(&msec, start, stop)); // WARN untimed-work
    }
    return 0;
}
