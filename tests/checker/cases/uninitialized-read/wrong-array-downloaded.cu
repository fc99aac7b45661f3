// The download names a scratch array that nothing wrote.
#include "../twice.h"

int main() {
    float *h = on_heap(256), *d = uploaded(256), *scratch = on_device(256);
    twice<<<1, 256>>>(d, 256);
    OK(cudaMemcpy(h, scratch, 256 * sizeof(float), D2H)); // BUG uninitialized-read
    return h[3] != 6;                                     // BUG uninitialized-read
}
