// A shuffle moves one number, and a float3 is three.
// SAYS shuffle each member by itself
__global__ void pass(float3 *v) {
    v[threadIdx.x] = __shfl_down_sync(~0U, v[threadIdx.x], 1); // REFUSED
}

int main() {
}
