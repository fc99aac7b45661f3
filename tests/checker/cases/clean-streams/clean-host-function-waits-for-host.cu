// Correct: a host function waits for a flag that its own thread sets after queueing it.
// SIMULATOR ONLY: it may deadlock
#include <semaphore.h>

#include "../case.h"

static sem_t go;

static void wait_then_write(void *value) {
    sem_wait(&go);
    *(float *)value = 7;
}

int main() {
    cudaStream_t s = non_blocking_stream();
    float *h = pinned(1), *d = on_device(1);
    sem_init(&go, 0, 0);
    OK(cudaLaunchHostFunc(s, wait_then_write, h));
    for (int i = 0; i < 3; i++)
        if (cudaStreamQuery(s) != cudaErrorNotReady) return 1;
    sem_post(&go);
    OK(cudaMemcpyAsync(d, h, sizeof *h, H2D, s));
    OK(cudaStreamSynchronize(s));
    return downloaded(d) != 7;
}
