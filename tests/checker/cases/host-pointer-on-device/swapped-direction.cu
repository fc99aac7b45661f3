// The download was pasted from the upload, and kept its direction.
#include "../twice.h"

int main() {
    float *h = on_heap(256), *d = uploaded(256);
    twice<<<1, 256>>>(d, 256);
    cudaMemcpy(h, d, 1024, H2D); // BUG host-pointer-on-device or device-pointer-on-host
    return differs(h, 256, 2);
}
