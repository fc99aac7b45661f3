// The copy has the wrong direction, a million times, and only other calls are checked.
#include "../case.h"

static __constant__ float factor;

int main() {
    float two = 2;
    for (int k = 0; k < 1000000; k++)
        if (k > 0)
            cudaSetDevice(0), cudaMemcpyToSymbol(factor, &two, 4, 0, D2H); // WARN unchecked-call
    OK(cudaDeviceSynchronize());
    return 0;
}
