// The rows are on the device, and the table of their addresses is not.
#include "../case.h"

__global__ void twice(float **rows) {
    rows[blockIdx.x][threadIdx.x] *= 2; // BUG host-pointer-on-device
}

int main() {
    float *rows[2] = {uploaded(32), uploaded(32)};
    twice<<<2, 32>>>(rows);
    return device_differs(rows[1], 32, 2);
}
