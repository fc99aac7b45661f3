// The host gives the download plenty of time, which promises nothing.
#include "../case.h"
#include <unistd.h>

int main() {
    float *h = pinned(256), *d = uploaded(256);
    OK(cudaMemcpyAsync(h, d, 256 * sizeof(float), D2H)); // NOTE
    usleep(20000);
    return h[3] != 3; // BUG missing-sync
}
