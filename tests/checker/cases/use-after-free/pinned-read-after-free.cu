// The result is read from pinned memory that has been given back.
#include "../case.h"

int main() {
    float *kept = pinned(256), *h = pinned(256);
    OK(cudaFreeHost(h));    // NOTE
    return h[3] != kept[3]; // BUG use-after-free
}
