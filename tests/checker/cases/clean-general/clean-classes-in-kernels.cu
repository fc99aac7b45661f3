// Correct: virtual functions, new and delete, a function pointer and a constant table in kernels.
#include "../case.h"

struct Shape {
    __device__ virtual float area() const = 0;
    __device__ virtual ~Shape() {
    }
};

struct Square : Shape {
    float side;
    __device__ explicit Square(float length) : side{length} {
    }
    __device__ float area() const override {
        return side * side;
    }
};

typedef float (*Change)(float);

__device__ float halve(float x) {
    return x / 2;
}

__device__ Change chosen = halve;
__device__ const float sides[2] = {3, 4};
__device__ Shape *shapes[2];

__global__ void make() {
    shapes[threadIdx.x] = new Square(sides[threadIdx.x]);
}

__global__ void measure(Change change, float *areas) {
    areas[threadIdx.x] = change(shapes[1 - threadIdx.x]->area());
    delete shapes[1 - threadIdx.x];
}

int main() {
    Change change;
    float copied[2], *areas = on_device(2);
    OK(cudaMemcpyFromSymbol(&change, chosen, sizeof change));
    OK(cudaMemcpyFromSymbol(copied, sides, sizeof copied));
    make<<<1, 2>>>();
    measure<<<1, 2>>>(change, areas);
    return downloaded(areas) != 8 || copied[1] != 4;
}
