// Each stream's kernel runs one element into the next stream's chunk.
#include "../case.h"

__global__ void count_up(float *v, int first, int last) {
    int i = first + threadIdx.x;
    if (i <= last) v[i] += i; // BUG stream-race
}

int main() {
    float *d = uploaded(201);
    count_up<<<1, 128, 0, blocking_stream()>>>(d, 0, 100);
    count_up<<<1, 128, 0, blocking_stream()>>>(d, 100, 200);
    return device_differs(d, 201, 2);
}
