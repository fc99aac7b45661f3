// A download is longer than the local array that receives it.
#include "../case.h"

int main() {
    float *d = uploaded(17);
    float result[16];
    OK(cudaMemcpy(result, d, 17 * sizeof(float), D2H)); // BUG out-of-bounds
    return differs(result, 16, 1);
}
