// Correct: structs with padding and an unused member are copied whole, on the device and back.
#include "../case.h"

struct Particle {
    char kind;
    double mass;
    float unused;
};

__global__ void create(Particle *p) {
    p[threadIdx.x].kind = 'e';
    p[threadIdx.x].mass = threadIdx.x;
}

__global__ void reverse(const Particle *from, Particle *to) {
    Particle p = from[threadIdx.x];
    to[31 - threadIdx.x] = p;
}

int main() {
    Particle h[32], *from, *to;
    OK(cudaMalloc(&from, sizeof h));
    OK(cudaMalloc(&to, sizeof h));
    create<<<1, 32>>>(from);
    reverse<<<1, 32>>>(from, to);
    OK(cudaMemcpy(h, to, sizeof h, D2H));
    Particle first = h[0];
    return first.kind != 'e' || first.mass != 31;
}
