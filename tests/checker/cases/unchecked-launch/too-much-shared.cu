// The launch asks for 64 KiB of shared memory.
// SAYS Ask for less, or raise the limit with cudaFuncSetAttribute
#include "../twice.h"

int main() {
    float *d = uploaded(256);
    twice<<<1, 256, 65536>>>(d, 256); // BUG unchecked-launch
    return device_differs(d, 256, 2);
}
