// Shared arrays are too large, alone or in sum, and so is the file's constant memory.
// SAYS the kernel `alone` has 65536 bytes of static __shared__ memory
// SAYS (`first` 32768, `second` 32768)
// SAYS the file has 80000 bytes of __constant__ memory
__constant__ float low[10000];
__constant__ float high[10000]; // REFUSED

__global__ void alone(float *v) {
    // clang-format off
    __shared__ volatile float tile[128][128]; v[0] = tile[threadIdx.x][0] = v[1]; // REFUSED
    // clang-format on
}

template <int COUNT> __device__ float helper(float x) {
    __shared__ volatile float first[COUNT];
    first[threadIdx.x] = x;
    return first[0];
}

__global__ void in_sum(float *v) {
    v[0] = helper<8192>(low[0]);
    // clang-format off
    __shared__ volatile float second[8192]; v[1] = second[threadIdx.x] = v[2]; // REFUSED
    // clang-format on
}

int main() {
}
