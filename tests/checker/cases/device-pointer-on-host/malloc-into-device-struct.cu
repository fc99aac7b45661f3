// cudaMalloc is told to store its answer in a struct that is on the device.
#include "../case.h"

struct Vector {
    float *data;
};

int main() {
    Vector *d;
    OK(cudaMalloc(&d, sizeof *d));
    OK(cudaMalloc(&d->data, 64 * sizeof(float))); // BUG device-pointer-on-host
    return 0;
}
