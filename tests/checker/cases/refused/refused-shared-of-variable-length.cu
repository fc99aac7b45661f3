// The length of a shared array is the block's.
// SAYS write extern __shared__
__global__ void tiled() {
    __shared__ float tile[blockDim.x]; // REFUSED
}

int main() {
}
