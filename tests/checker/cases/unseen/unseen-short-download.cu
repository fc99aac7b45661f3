// The download is given an element count, and the rest of the host's array keeps its old values.
#include "../twice.h"

int main() {
    float *h = on_heap(256), *d = uploaded(256);
    twice<<<1, 256>>>(d, 256);
    OK(cudaMemcpy(h, d, 256, D2H));
    return differs(h, 256, 2);
}
