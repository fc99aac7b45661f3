// The download uses the C library's memcpy.
#include "../case.h"

int main() {
    float *h = on_heap(64), *d = uploaded(64);
    memcpy(h, d, 64 * sizeof(float)); // BUG device-pointer-on-host
    return differs(h, 64, 1);
}
