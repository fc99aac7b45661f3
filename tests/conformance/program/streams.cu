// Streams and events: what is ready when, and what the answers leave in the last error.
#include "../conformance.h"

// Long enough that the host's next few calls come before it ends, even on a busy machine.
static const long long linger_ticks = 400LL * 1000 * 1000;

static __global__ void linger(long long ticks) {
    long long start = clock64();
    while (clock64() - start < ticks) {
    }
}

static __global__ void append_digit(int *number, int digit) {
    *number = *number * 10 + digit;
}

static void count_call(void *calls) {
    ++*(int *)calls;
}

static void call_cuda(void *status) {
    void *d_bytes = NULL;
    *(cudaError_t *)status = cudaMalloc(&d_bytes, 4);
}

static void ask_order(cudaStream_t blocking, cudaStream_t independent) {
    int *d_number = device_zeros(1);
    cudaEvent_t done;
    MUST(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    append_digit<<<1, 1, 0, blocking>>>(d_number, 1);
    append_digit<<<1, 1>>>(d_number, 2);
    append_digit<<<1, 1, 0, blocking>>>(d_number, 3);
    SHOW(cudaEventRecord(done, blocking));
    SHOW(cudaStreamWaitEvent(independent, done, 0));
    append_digit<<<1, 1, 0, independent>>>(d_number, 4);

    int pageable = 0;
    SHOW(cudaMemcpyAsync(&pageable, d_number, sizeof(int), cudaMemcpyDeviceToHost, independent));
    show_number("an async download to pageable memory, read at once", pageable);

    int calls = 0;
    SHOW(cudaLaunchHostFunc(independent, count_call, &calls));
    SHOW(cudaStreamSynchronize(independent));
    SHOW_NUMBER(calls);
    cudaError_t status = cudaSuccess;
    MUST(cudaLaunchHostFunc(independent, call_cuda, &status));
    MUST(cudaStreamSynchronize(independent));
    show_status("cudaMalloc in a host function", status);
    MUST(cudaEventDestroy(done));
    MUST(cudaFree(d_number));
}

void ask_streams(void) {
    cudaStream_t blocking;
    cudaStream_t independent;
    unsigned flags = 99;
    SHOW(cudaStreamCreateWithFlags(&independent, 99));
    SHOW(cudaGetLastError());
    SHOW(cudaStreamCreate(&blocking));
    SHOW(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
    SHOW(cudaStreamGetFlags(independent, &flags));
    SHOW_NUMBER(flags);
    SHOW(cudaStreamQuery(blocking));
    ask_order(blocking, independent);

    linger<<<1, 1, 0, blocking>>>(linger_ticks);
    SHOW(cudaStreamQuery(blocking));
    SHOW(cudaStreamQuery(independent));
    SHOW(cudaGetLastError());
    SHOW(cudaStreamSynchronize(blocking));
    SHOW(cudaStreamQuery(blocking));
    SHOW(cudaStreamDestroy(blocking));
    SHOW(cudaStreamDestroy(independent));
}

static void ask_untimed_event(cudaEvent_t start) {
    cudaEvent_t untimed;
    float msec = 0;
    MUST(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    MUST(cudaEventRecord(untimed));
    MUST(cudaEventSynchronize(untimed));
    SHOW(cudaEventElapsedTime(&msec, start, untimed));
    MUST(cudaEventDestroy(untimed));
}

void ask_events(void) {
    cudaEvent_t start;
    cudaEvent_t stop;
    float msec = 0;
    SHOW(cudaEventCreate(&start));
    SHOW(cudaEventCreate(&stop));
    show_status("query, never recorded", cudaEventQuery(stop));
    show_status("host wait, never recorded", cudaEventSynchronize(stop));
    show_status("stream wait, never recorded", cudaStreamWaitEvent(0, stop, 0));
    show_status("elapsed, never recorded", cudaEventElapsedTime(&msec, start, stop));
    SHOW(cudaGetLastError());

    MUST(cudaEventRecord(start));
    linger<<<1, 1>>>(linger_ticks);
    MUST(cudaEventRecord(stop));
    show_status("elapsed, unfinished", cudaEventElapsedTime(&msec, start, stop));
    show_status("query, unfinished", cudaEventQuery(stop));
    SHOW(cudaGetLastError());
    SHOW(cudaEventSynchronize(stop));
    show_status("query, finished", cudaEventQuery(stop));
    show_status("query of the earlier event", cudaEventQuery(start));
    show_status("elapsed, finished", cudaEventElapsedTime(&msec, start, stop));
    SHOW_NUMBER(msec > 0);
    ask_untimed_event(start);
    SHOW(cudaEventDestroy(start));
    SHOW(cudaEventDestroy(stop));
}
