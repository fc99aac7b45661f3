// The extern of dynamic shared memory is forgotten.
// SAYS write extern __shared__
__global__ void tiled() {
    __shared__ float tile[]; // REFUSED
}

int main() {
}
