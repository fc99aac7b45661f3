__global__ void square(float *v, size_t n) {
    size_t i = blockIdx.x * 32 + threadIdx.x;
    if (i < n) v[i] = v[i] * v[i];
}

__global__ void root(const float *x, const float *y, float *lengths, size_t n) {
    size_t i = blockIdx.x * 32 + threadIdx.x;
    if (i < n) lengths[i] = sqrtf(x[i] + y[i]);
}

static void follow(cudaStream_t follower, cudaStream_t leader) {
    cudaEvent_t mark;
    cudaEventCreate(&mark);
    cudaEventRecord(mark, leader);
    cudaStreamWaitEvent(follower, mark, 0);
    cudaEventDestroy(mark);
}

void queue_lengths(float *x, float *y, float *lengths, size_t n, cudaStream_t left,
                   cudaStream_t right) {
    square<<<n / 32 + 1, 32, 0, right>>>(y, n);
    square<<<n / 32 + 1, 32, 0, left>>>(x, n);
    follow(right, left);
    root<<<n / 32 + 1, 32, 0, right>>>(x, y, lengths, n);
    follow(left, right);
}
