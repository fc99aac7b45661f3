// Pinned memory is given back with free.
#include "../case.h"

int main() {
    float *h = pinned(256);
    free(h); // BUG device-pointer-on-host
    return 0;
}
