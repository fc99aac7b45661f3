// An int is stored behind a one-byte header.
#include "../case.h"

__global__ void write_record(char *record, int header_bytes) {
    *(int *)(record + header_bytes) = 7; // BUG misaligned
}

int main() {
    write_record<<<1, 1>>>((char *)uploaded(4), 1);
    OK(cudaDeviceSynchronize());
    return 0;
}
