// A standard algorithm is given device pointers; the line to name is the caller's.
#include "../case.h"
#include <numeric>

int main() {
    float *d = uploaded(100);
    return std::accumulate(d, d + 100, 0.0F) != 4950; // BUG device-pointer-on-host
}
