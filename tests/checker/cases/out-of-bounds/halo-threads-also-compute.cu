// The threads that load the halo also compute, and reach outside the tile; the guard tests the
// image, not the tile. SAYS (row 10, column 0) SAYS halo NEVER SAYS shorter than the block
#include "../case.h"

const int SIDE = 32, CORE = 8, SPAN = CORE + 2;

__global__ void box(const float *in, float *out) {
    __shared__ float tile[SPAN][SPAN];
    int tx = threadIdx.x, ty = threadIdx.y;
    int x = blockIdx.x * CORE + tx - 1, y = blockIdx.y * CORE + ty - 1;
    bool in_image = x >= 0 && x < SIDE && y >= 0 && y < SIDE;
    tile[ty][tx] = in_image ? in[y * SIDE + x] : 0;
    __syncthreads();
    if (!in_image) return;
    float sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += tile[ty + dy][tx + dx]; // BUG out-of-bounds
    out[y * SIDE + x] = sum;
}

int main() {
    float *in = uploaded(SIDE * SIDE), *out = on_device(SIDE * SIDE), *h = on_heap(SIDE * SIDE);
    box<<<dim3(SIDE / CORE, SIDE / CORE), dim3(SPAN, SPAN)>>>(in, out);
    OK(cudaMemcpy(h, out, SIDE * SIDE * sizeof(float), D2H));
    int wrong = 0;
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            wrong |= h[y * SIDE + x] != 9 * (y * SIDE + x);
    OK(cudaFree(in));
    OK(cudaFree(out));
    return wrong;
}
