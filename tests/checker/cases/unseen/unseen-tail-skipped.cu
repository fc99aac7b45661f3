// The grid is rounded down, and the tail keeps its old, valid values.
#include "../twice.h"

int main() {
    float *d = uploaded(1000);
    twice<<<1000 / 256, 256>>>(d, 1000);
    return device_differs(d, 1000, 2);
}
