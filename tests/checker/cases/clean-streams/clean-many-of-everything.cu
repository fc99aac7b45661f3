// Correct: more streams and live allocations than Linux gives a process mappings for.
#include "../case.h"

enum { COUNT = 40000 };

static float *rows[COUNT];

int main() {
    float *first = uploaded(16);
    for (int k = 0; k < COUNT; k++)
        rows[k] = on_device(16);
    for (int k = 0; k < COUNT; k += 2) { // frees leave holes among them
        OK(cudaFree(rows[k]));
        rows[k] = on_device(16);
    }
    for (int k = 0; k < COUNT; k++) {
        cudaStream_t s = blocking_stream();
        OK(cudaMemcpyAsync(rows[k % 100 ? k % 64 : k], first, 16 * sizeof(float), D2D, s));
        OK(cudaStreamSynchronize(s));
        OK(cudaStreamDestroy(s));
    }
    int wrong = device_differs(rows[COUNT - 100], 16, 1);
    for (int k = 0; k < COUNT; k++)
        OK(cudaFree(rows[k]));
    return wrong;
}
