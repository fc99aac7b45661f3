// One block a row, for more rows than grid y can count.
#include "../twice.h"

int main() {
    float *d = uploaded(1);
    twice<<<dim3(1, 70000), 32>>>(d, 0); // BUG unchecked-launch
    OK(cudaDeviceSynchronize());
    return 0;
}
