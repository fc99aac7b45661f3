// Correct: a kernel's heap has 8 MiB, which free and delete give back, and printf counts arguments.
// SAYS 100% of 8 MiB,   7 1.50
#include "../case.h"

__global__ void ask(int *wrong) {
    const size_t MIB = 1 << 20;
    void *huge = malloc(64 * MIB), *first = malloc(5 * MIB), *second = malloc(5 * MIB);
    *wrong = huge || !first || second;
    free(first);
    for (int round = 0; round < 4; round++) {
        char *made = new char[5 * MIB];
        made[0] = 1;
        delete[] made;
    }
    *wrong |= printf("100%% of %lu %s, %*d %.2lf\n", 8UL, "MiB", 3, 7, 1.5) < 4;
    *wrong |= printf("%d %hu\n", 1, (unsigned short)2) != 2 || printf("done\n") != 0;
}

int main() {
    int *wrong, got;
    OK(cudaMalloc(&wrong, sizeof got));
    ask<<<1, 1>>>(wrong);
    OK(cudaMemcpy(&got, wrong, sizeof got, D2H));
    return got;
}
