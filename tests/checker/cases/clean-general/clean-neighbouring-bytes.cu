// Correct: threads, and streams, write single bytes that share a word.
#include "../case.h"

__global__ void to_upper(char *text, int first, int step) {
    text[first + step * threadIdx.x] -= 'a' - 'A';
}

int main() {
    char text[] = "neighbours", *d;
    OK(cudaMalloc(&d, sizeof text));
    OK(cudaMemcpy(d, text, sizeof text, H2D));
    to_upper<<<1, 5, 0, blocking_stream()>>>(d, 0, 2);
    to_upper<<<1, 5, 0, blocking_stream()>>>(d, 1, 2);
    OK(cudaMemcpy(text, d, sizeof text, D2H));
    return strcmp(text, "NEIGHBOURS") != 0;
}
