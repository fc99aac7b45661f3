// The two __restrict__ parameters overlap by all but one element.
#include "../case.h"

__global__ void add(const float *__restrict__ from, float *__restrict__ to) {
    for (int i = 0; i < 127; i++)
        to[i] = from[i] + 1; // WARN restrict-alias
}

int main() {
    float *v = uploaded(128);
    add<<<1, 1>>>(v, v + 1);
    return 0;
}
