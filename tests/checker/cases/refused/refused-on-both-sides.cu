// A __host__ __device__ function must keep the rules of both sides.
// SAYS the __host__ __device__ function `both` calls `doubled`, which is a __device__ function
// SAYS put this line under #ifdef __CUDA_ARCH__
float scale = 2;

__device__ float doubled(float x) {
    return 2 * x;
}

__host__ __device__ void both(float *v, int count) {
    v[0] = doubled(v[0]);       // REFUSED
    v[1] = scale;               // REFUSED
    v[2] = __expf(v[2]);        // REFUSED
    atomicAdd(v, 1);            // REFUSED
    float copies[count];        // REFUSED
    if (count < 0) throw count; // REFUSED
}

int main() {
}
