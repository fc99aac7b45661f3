// Correct: each block counts letters in shared memory, and all add their counts to one table.
#include <string>

__global__ void count_letters(const char *text, size_t length, unsigned *counts) {
    __shared__ unsigned mine[26];
    if (threadIdx.x < 26) mine[threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < length; i += gridDim.x * blockDim.x)
        if (text[i] != ' ') atomicAdd(&mine[text[i] - 'a'], 1);
    __syncthreads();
    if (threadIdx.x < 26) atomicAdd(&counts[threadIdx.x], mine[threadIdx.x]);
}

int main() {
    std::string text;
    for (int i = 0; i < 50; i++)
        text += "many threads make light work ";
    char *d_text;
    unsigned counts[26], *d_counts;
    cudaMalloc(&d_text, text.size());
    cudaMalloc(&d_counts, sizeof counts);
    cudaMemcpy(d_text, text.c_str(), text.size(), cudaMemcpyHostToDevice);
    cudaMemset(d_counts, 0, sizeof counts);
    count_letters<<<4, 64>>>(d_text, text.size(), d_counts);
    cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost);
    return counts[0] != 150 || counts['z' - 'a'] != 0;
}
