// Constant memory is declared inside a kernel.
// SAYS declare it outside all functions
__global__ void filter() {
    __constant__ float taps[3]; // REFUSED
}

int main() {
}
