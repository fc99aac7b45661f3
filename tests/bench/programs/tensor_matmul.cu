// matmul.cu's product in half precision, through mma.sync: tensor_matmul SIDE. For timing the
// simulator.
// FLAGS -arch=sm_80
#include <cuda_fp16.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE = 64, PITCH = TILE + 8, THREADS = 128 };

static __device__ void load_matrices(uint32_t *to, const half *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"((uint32_t)__cvta_generic_to_shared(row)));
}

static __device__ void mma(float *d, const uint32_t *a, uint32_t b0, uint32_t b1) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

// Each of four warps has 16 rows of the block's tile.
__global__ void multiply(const half *a, const half *b, float *c, int n) {
    __shared__ __align__(16) half left[TILE][PITCH], right[TILE][PITCH];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int row = blockIdx.y * TILE, col = blockIdx.x * TILE;
    float sums[TILE / 8][4] = {};
    for (int start = 0; start < n; start += TILE) {
        for (int i = threadIdx.x * 8; i < TILE * TILE; i += THREADS * 8) {
            int r = i / TILE, k = i % TILE;
            *(uint4 *)&left[r][k] = *(const uint4 *)&a[(row + r) * n + start + k];
            *(uint4 *)&right[r][k] = *(const uint4 *)&b[(col + r) * n + start + k];
        }
        __syncthreads();
        for (int k = 0; k < TILE; k += 16) {
            uint32_t x[4], y[4];
            load_matrices(x, &left[16 * warp + lane % 16][k + lane / 16 * 8]);
            for (int j = 0; j < TILE / 8; j += 2) {
                load_matrices(y, &right[8 * j + lane % 16][k + lane / 16 * 8]);
                mma(sums[j], x, y[0], y[2]);
                mma(sums[j + 1], x, y[1], y[3]);
            }
        }
        __syncthreads();
    }
    for (int j = 0; j < TILE / 8; j++)
        for (int i = 0; i < 4; i++)
            c[(row + 16 * warp + lane / 4 + i / 2 * 8) * n + col + 8 * j + lane % 4 * 2 + i % 2] =
                sums[j][i];
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) / TILE * TILE : 512;
    size_t bytes = sizeof(float) * n * n;
    float *h = (float *)malloc(bytes), *c;
    half *a, *b, one = 1;
    for (int i = 0; i < n * n; i++)
        ((half *)h)[i] = one;
    cudaMalloc(&a, bytes / 2), cudaMalloc(&b, bytes / 2), cudaMalloc(&c, bytes);
    cudaMemcpy(a, h, bytes / 2, cudaMemcpyHostToDevice);
    cudaMemcpy(b, h, bytes / 2, cudaMemcpyHostToDevice);
    multiply<<<dim3(n / TILE, n / TILE), THREADS>>>(a, b, c, n);
    int wrong = cudaMemcpy(h, c, bytes, cudaMemcpyDeviceToHost) != cudaSuccess;
    for (int i = 0; i < n * n; i++)
        wrong |= h[i] != n;
    cudaFree(a), cudaFree(b), cudaFree(c), free(h);
    return wrong;
}
