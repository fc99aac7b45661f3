// A host function waits for a flag that is set only after more work has been queued behind it.
// SAYS host-function-blocks-stream.cu:18: error: endless-loop
// SAYS host-function-blocks-stream.cu:19: note
// BOTH MODES
#include <unistd.h>

static volatile int is_open;

static void gate(void *) {
    while (!is_open)
        usleep(1000);
}

__global__ void nothing(void) {
}

int main() {
    cudaLaunchHostFunc(0, gate, NULL);
    nothing<<<1, 1>>>();
    is_open = 1;
    return cudaDeviceSynchronize();
}
