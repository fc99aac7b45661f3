// A kernel polls mapped memory that the host sets after the launch, and counts while it waits.
// SAYS kernel-waits-for-host.cu:6: error: endless-loop
// SAYS a second launch
// BOTH MODES
__global__ void wait_for_host(const volatile int *flag, int *polls) {
    while (*flag == 0)
        polls[blockIdx.x * blockDim.x + threadIdx.x]++;
}

int main() {
    int *flag, *polls;
    cudaHostAlloc(&flag, sizeof *flag, cudaHostAllocMapped);
    cudaMalloc(&polls, 4096 * sizeof *polls);
    cudaMemset(polls, 0, 4096 * sizeof *polls);
    *flag = 0;
    wait_for_host<<<64, 64>>>(flag, polls);
    *flag = 1;
    return cudaDeviceSynchronize();
}
