// Correct: each part comes close to a warning about the host's calls, or to an overlapping copy.
#include "../twice.h"

static __constant__ float factor, table[4];
static const size_t too_much = (size_t)1 << 50;

// A function of the program's own, named like one of CUDA's.
struct Buffer {
    float *d;
    void cudaFree() {
        ::cudaFree(d);
    }
    void close() {
        cudaFree();
    }
};

static int failures_that_are_looked_at(bool never) {
    float *d = NULL, two = 2;
    cudaMalloc(&d, too_much);
    cudaFree(d);
    int wrong = cudaGetLastError() != cudaErrorMemoryAllocation;
    cudaError_t results[] = {cudaMalloc(&d, too_much), cudaMalloc(&d, too_much)};
    cudaError_t chosen = never ? cudaSuccess : cudaMalloc(&d, too_much);
    (void)cudaMalloc(&d, too_much);
    for (size_t bytes = too_much; cudaMalloc(&d, bytes);)
        bytes = 4;
    Buffer{d}.close();
    wrong |= cudaMemcpyToSymbol("factor", &two, sizeof two) != cudaErrorInvalidSymbol;
    wrong |= cudaMemcpyToSymbol(&table, &two, sizeof two) != cudaErrorInvalidSymbol;
    wrong |= cudaMemcpyFromSymbol(&two, &table[0], sizeof two) != cudaErrorInvalidSymbol;
    wrong |= cudaGetSymbolAddress((void **)&d, &factor) != cudaErrorInvalidSymbol;
    return wrong || results[1] != chosen;
}

static int events_that_measure_their_work(void) {
    float *d = uploaded(64), msec = 0;
    cudaStream_t one = non_blocking_stream(), other = non_blocking_stream();
    cudaEvent_t start = new_event(), stop = new_event(), other_stop = new_event();
    OK(cudaEventRecord(start, one)); // one stream is timed while another works
    twice<<<1, 32, 0, one>>>(d, 32);
    twice<<<1, 32, 0, other>>>(d + 32, 32);
    OK(cudaEventRecord(stop, one));
    OK(cudaDeviceSynchronize());
    OK(cudaEventElapsedTime(&msec, start, stop));

    OK(cudaEventRecord(start)); // the host joins them, or they have an event of their own
    twice<<<1, 32, 0, one>>>(d, 32);
    OK(cudaStreamSynchronize(one));
    twice<<<1, 32, 0, other>>>(d + 32, 32);
    OK(cudaEventRecord(stop));
    OK(cudaEventRecord(other_stop, other));
    OK(cudaDeviceSynchronize());
    OK(cudaEventElapsedTime(&msec, start, stop));
    return device_differs(d, 64, 4);
}

static int pageable_downloads_that_are_awaited(void) {
    float *d = uploaded(64), *h = on_heap(64);
    cudaStream_t s = blocking_stream();
    cudaEvent_t first_half = new_event();
    OK(cudaMemcpyAsync(h, d, 32 * sizeof(float), D2H, s));
    OK(cudaEventRecord(first_half, s));
    OK(cudaMemcpyAsync(h + 32, d + 32, 32 * sizeof(float), D2H, s));
    OK(cudaEventSynchronize(first_half));
    int wrong = differs(h, 32, 1) || downloaded(d) != 0 || differs(h, 64, 1);
    OK(cudaMemcpy2DAsync(h, 8, d, 8, 4, 32, D2H, s));
    wrong |= h[1] != 1; // between its rows
    OK(cudaStreamSynchronize(s));
    return wrong;
}

static int copies_within_one_array(void) {
    float *d = uploaded(64);
    OK(cudaMemcpy(d + 32, d, 32 * sizeof(float), D2D));
    OK(cudaMemcpy2D(d, 8, d + 1, 8, 4, 32, D2D)); // the odd elements onto the even ones
    return downloaded(d + 34) != 3;
}

int main(int argc, char **) {
    return failures_that_are_looked_at(argc < 0) || events_that_measure_their_work() ||
           pageable_downloads_that_are_awaited() || copies_within_one_array();
}
