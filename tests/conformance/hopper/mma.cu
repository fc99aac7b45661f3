// A warp's matrix instructions, and wmma.
// FLAGS -arch=sm_90a
#include "words.h"

#include <mma.h>

using namespace nvcuda::wmma;

#define D4 "{%0, %1, %2, %3}"
#define D2 "{%0, %1}"
#define D1 "{%0}"
#define A4 "{%4, %5, %6, %7}"
#define A2 "{%4, %5}"
#define A1 "{%4}"
#define B2 "{%8, %9}"
#define B1 "{%8}"

#define PRODUCTS(ASK)                                                                              \
    ASK(HALF, FLOAT, "m16n8k16.row.col.f32.f16.f16.f32", D4, A4, B2)                               \
    ASK(HALF, HALF, "m16n8k16.row.col.f16.f16.f16.f16", D2, A4, B2)                                \
    ASK(BFLOAT, FLOAT, "m16n8k16.row.col.f32.bf16.bf16.f32", D4, A4, B2)                           \
    ASK(HALF, FLOAT, "m16n8k8.row.col.f32.f16.f16.f32", D4, A2, B1)                                \
    ASK(HALF, HALF, "m16n8k8.row.col.f16.f16.f16.f16", D2, A2, B1)                                 \
    ASK(BFLOAT, FLOAT, "m16n8k8.row.col.f32.bf16.bf16.f32", D4, A2, B1)                            \
    ASK(FLOAT, FLOAT, "m16n8k8.row.col.f32.tf32.tf32.f32", D4, A4, B2)                             \
    ASK(FLOAT, FLOAT, "m16n8k4.row.col.f32.tf32.tf32.f32", D4, A2, B1)                             \
    ASK(BYTE, BYTE, "m16n8k32.row.col.s32.s8.s8.s32", D4, A4, B2)                                  \
    ASK(BYTE, BYTE, "m16n8k32.row.col.satfinite.s32.u8.s8.s32", D4, A4, B2)                        \
    ASK(BYTE, BYTE, "m16n8k16.row.col.s32.u8.u8.s32", D4, A2, B1)                                  \
    ASK(BYTE, BYTE, "m8n8k16.row.col.s32.s8.s8.s32", D2, A1, B1)                                   \
    ASK(E4M3, FLOAT, "m16n8k32.row.col.f32.e4m3.e4m3.f32", D4, A4, B2)                             \
    ASK(E5M2, FLOAT, "m16n8k32.row.col.f32.e5m2.e5m2.f32", D4, A4, B2)

#define MOVES(ASK)                                                                                 \
    ASK("ldmatrix.sync.aligned.m8n8.x1.shared.b16 " D1 ", [%8];")                                  \
    ASK("ldmatrix.sync.aligned.m8n8.x2.shared.b16 " D2 ", [%8];")                                  \
    ASK("ldmatrix.sync.aligned.m8n8.x4.shared.b16 " D4 ", [%8];")                                  \
    ASK("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 " D2 ", [%8];")                            \
    ASK("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 " D4 ", [%8+16];")                         \
    ASK("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%8], " A1 ";")                                  \
    ASK("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%8], " A4 ";")                                  \
    ASK("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%8], " A2 ";")                            \
    ASK("movmatrix.sync.aligned.m8n8.trans.b16 %0, %4;")

#define SUMS "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
#define MULTIPLY(inputs, sums, name, D, A, B)                                                      \
    if (which-- == 0) {                                                                            \
        for (int i = 0; i < 6; i++)                                                                \
            x[i] = random_word(inputs, 32 * i + lane);                                             \
        for (int i = 0; i < 4; i++)                                                                \
            d[i] = random_word(sums, 999 + 32 * i + lane);                                         \
        asm volatile("mma.sync.aligned." name " " D ", " A ", " B ", " D ";"                       \
                     : SUMS                                                                        \
                     : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(x[4]), "r"(x[5]));          \
    }
// NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes only a bare string
#define MOVE(text)                                                                                 \
    if (which-- == 0)                                                                              \
        asm volatile(text:SUMS                                                                     \
                     : "r"(lane), "r"(~lane), "r"(scrambled(lane)), "r"(lane << 20),               \
                       "r"(shared_address(&tile[lane * 7 % 32 * 8]))                               \
                     : "memory");
// NOLINTEND(bugprone-macro-parentheses)
#define NAME(inputs, sums, name, D, A, B) "mma." name,
#define TEXT(text) text,

static __global__ void answer(uint32_t *words, int which) {
    __shared__ __align__(16) uint32_t tile[256];
    uint32_t lane = threadIdx.x, x[6], d[4] = {0};
    for (uint32_t i = lane; i < 256; i += 32)
        tile[i] = (2 * i + 1) << 16 | 2 * i;
    __syncwarp();
    PRODUCTS(MULTIPLY)
    MOVES(MOVE)
    __syncwarp();
    for (int i = 0; i < 4; i++)
        words[4 * lane + i] = d[i];
    for (uint32_t i = lane; i < 256; i += 32)
        words[128 + i] = tile[i];
}

void ask_mma(void) {
    static const char *const questions[] = {PRODUCTS(NAME) MOVES(TEXT)};
    for (int i = 0; i < (int)(sizeof questions / sizeof *questions); i++)
        show_words(questions[i], 6, 32, answer, i);
}

template <class Use, int M, int N, int K, class T, class Layout, class Stored>
static __device__ void load(fragment<Use, M, N, K, T, Layout> &part, const Stored *matrix) {
    load_matrix_sync(part, matrix, 32);
}

template <int M, int N, int K, class T>
static __device__ void load(fragment<accumulator, M, N, K, T> &part, const T *matrix) {
    load_matrix_sync(part, matrix, 32, mem_row_major);
}

// Each element of a fragment answers 0x1RRCC: its row and column in memory. Lanes 0 and 5 are
// first.
template <class Fragment, class Stored> static __global__ void locate(uint32_t *words) {
    __shared__ __align__(32) Stored rows[1024], columns[1024];
    for (int i = (int)threadIdx.x; i < 1024; i += 32)
        rows[i] = (Stored)(i >> 5), columns[i] = (Stored)(i % 32);
    __syncwarp();
    Fragment row, column;
    load(row, rows);
    load(column, columns);
    for (int i = 0; i < row.num_elements; i++)
        words[threadIdx.x * 13 % 32 * row.num_elements + i] =
            0x10000 | (int)row.x[i] << 8 | (int)column.x[i];
}

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB>
static __global__ void multiply(uint32_t *words, layout_t layout) {
    __shared__ __align__(32) Stored a[1024], b[1024];
    __shared__ __align__(32) Sum c[1024];
    for (int i = (int)threadIdx.x; i < 1024; i += 32) {
        a[i] = (Stored)((int)(scrambled(i) % 7) - 3), b[i] = (Stored)(int)(scrambled(~i) % 5);
        c[i] = (Sum)(i % 61);
    }
    __syncwarp();
    fragment<matrix_a, M, N, K, T, LayoutA> left;
    fragment<matrix_b, M, N, K, T, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> sums;
    load(left, a), load(right, b), load(sums, c);
    mma_sync(sums, left, right, sums);
    store_matrix_sync((Sum *)words, sums, 40, layout);
}

#define LOCATE(Stored, ...)                                                                        \
    show_words(#__VA_ARGS__, 2 * fragment<__VA_ARGS__>::num_elements, 32,                          \
               locate<fragment<__VA_ARGS__>, Stored>)
#define SHAPE(M, N, K, T, Stored, Sum)                                                             \
    LOCATE(Stored, matrix_a, M, N, K, T, row_major);                                               \
    LOCATE(Stored, matrix_a, M, N, K, T, col_major);                                               \
    LOCATE(Stored, matrix_b, M, N, K, T, row_major);                                               \
    LOCATE(Stored, matrix_b, M, N, K, T, col_major);                                               \
    LOCATE(Sum, accumulator, M, N, K, Sum);                                                        \
    show_words("their product", 2, 32, multiply<M, N, K, T, Stored, Sum, row_major, col_major>,    \
               mem_row_major);                                                                     \
    show_words("the other layouts", 2, 32,                                                         \
               multiply<M, N, K, T, Stored, Sum, col_major, row_major>, mem_col_major)
#define SHAPES(T, Sum)                                                                             \
    SHAPE(16, 16, 16, T, T, Sum);                                                                  \
    SHAPE(32, 8, 16, T, T, Sum);                                                                   \
    SHAPE(8, 32, 16, T, T, Sum)

void ask_wmma(void) {
    SHAPES(half, half);
    SHAPES(nv_bfloat16, float);
    SHAPES(signed char, int);
    SHAPE(16, 16, 8, precision::tf32, float, float);
    show_words("halves, summed in float", 2, 32,
               multiply<16, 16, 16, half, half, float, row_major, row_major>, mem_row_major);
    show_words("unsigned bytes", 2, 32,
               multiply<16, 16, 16, unsigned char, unsigned char, int, col_major, col_major>,
               mem_row_major);
}
