// A thread waits for a flag that nobody sets. A GPU would hang.
// SAYS endless-spin.cu:8
// BOTH MODES
__device__ int ready = 0;

__global__ void wait_for_flag(void) {
    // The next line is the one to name.
    while (atomicAdd(&ready, 0) == 0) {
    }
}

int main() {
    wait_for_flag<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
