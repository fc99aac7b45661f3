// wgmma: its types, its options, and the addresses that a descriptor stands for.
// FLAGS -arch=sm_90a
#include "words.h"

// d is %0 to %15, a is %16 to %19 or the descriptor %20, and b is the descriptor %21.
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}, "
#define D16 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15}, "
#define IN_REGISTERS "{%16, %17, %18, %19}, %21, "
#define IN_SHARED "%20, %21, "

#define FORMS(ASK)                                                                                 \
    ASK(HALF, FLOAT, "m64n32k16.f32.f16.f16 ", D16, IN_SHARED, "1, 1, 1, 0, 0")                    \
    ASK(HALF, FLOAT, "m64n32k16.f32.f16.f16 ", D16, IN_SHARED, "1, 1, 1, 0, 1")                    \
    ASK(HALF, FLOAT, "m64n32k16.f32.f16.f16 ", D16, IN_SHARED, "1, 1, 1, 1, 0")                    \
    ASK(HALF, FLOAT, "m64n32k16.f32.f16.f16 ", D16, IN_REGISTERS, "0, 1, 1, 0")                    \
    ASK(HALF, FLOAT, "m64n32k16.f32.f16.f16 ", D16, IN_REGISTERS, "0, 1, 1, 1")                    \
    ASK(HALF, FLOAT, "m64n16k16.f32.f16.f16 ", D8, IN_SHARED, "1, -1, 1, 0, 0")                    \
    ASK(HALF, HALF, "m64n64k16.f16.f16.f16 ", D16, IN_SHARED, "1, -1, -1, 1, 1")                   \
    ASK(BFLOAT, FLOAT, "m64n32k16.f32.bf16.bf16 ", D16, IN_REGISTERS, "1, 1, -1, 1")               \
    ASK(FLOAT, FLOAT, "m64n32k8.f32.tf32.tf32 ", D16, IN_SHARED, "1, 1, 1")                        \
    ASK(FLOAT, FLOAT, "m64n32k8.f32.tf32.tf32 ", D16, IN_REGISTERS, "1, 1, 1")                     \
    ASK(E4M3, FLOAT, "m64n32k32.f32.e4m3.e4m3 ", D16, IN_REGISTERS, "1, 1, 1")                     \
    ASK(E5M2, FLOAT, "m64n32k32.f32.e5m2.e5m2 ", D16, IN_SHARED, "0, 1, 1")                        \
    ASK(BYTE, BYTE, "m64n32k32.s32.s8.u8 ", D16, IN_SHARED, "1")                                   \
    ASK(BYTE, BYTE, "m64n32k32.s32.s8.s8 ", D16, IN_REGISTERS, "1")

// NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes only a bare string
#define RUN(inputs, sums, name, D, AB, options)                                                    \
    if (which-- == 0)                                                                              \
        asm volatile("wgmma.fence.sync.aligned;"                                                   \
                     "wgmma.mma_async.sync.aligned." name D AB options ";"                         \
                     "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"           \
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]),     \
                       "+r"(d[6]), "+r"(d[7]), "+r"(d[8]), "+r"(d[9]), "+r"(d[10]), "+r"(d[11]),   \
                       "+r"(d[12]), "+r"(d[13]), "+r"(d[14]), "+r"(d[15])                          \
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(descriptor + 512),          \
                       "l"(descriptor)                                                             \
                     : "memory");
// NOLINTEND(bugprone-macro-parentheses)
#define ROW(inputs, sums, name, D, AB, options)                                                    \
    {inputs, sums, name #AB " " options}, // NOLINT: literals

static const struct {
    Format inputs, sums;
    const char *name;
} forms[] = {FORMS(ROW)};

enum { TILE_WORDS = 8192, FIRST_IN_REGISTERS = 3 };

// With `locates`, a is the identity and each half holds the number of its 16 bytes, so the product
// shows where b's elements lie: word 4k + n / 8 is for column n of row k.
static __global__ void multiply(uint32_t *words, int which, Format inputs, Format sums,
                                uint64_t descriptor, bool locates) {
    __shared__ __align__(1024) uint32_t tile[TILE_WORDS];
    uint32_t t = threadIdx.x, a[4], d[16];
    for (uint32_t i = t; i < TILE_WORDS; i += 128)
        tile[i] = locates ? 0x64006400 + i / 4 % 1024 * 0x10001 : random_word(inputs, i);
    for (uint32_t i = 0; i < 4; i++)
        a[i] = !locates                       ? random_word(inputs, ~(4 * t + i))
               : i % 3 == 0 && t / 8 == t % 4 ? 0x3c00 << t / 4 % 2 * 16
                                              : 0;
    for (uint32_t i = 0; i < 16; i++)
        d[i] = random_word(sums, 77777 + 16 * t + i);
    asm volatile("fence.proxy.async;" ::: "memory");
    __syncthreads();
    descriptor += shared_address(tile) >> 4;
    FORMS(RUN)
    for (uint32_t i = 0; i < 16; i++) {
        words[64 + 16 * t + i] = d[i];
        if (locates && t < 32 && t % 4 == 0 && i % 2 == 0)
            words[(t / 4 + i / 2 % 2 * 8) * 4 + i / 4] = (int)__uint_as_float(d[i]) - 1024;
    }
}

static uint64_t descriptor_of(uint64_t start, uint64_t swizzle, uint64_t base_offset) {
    const uint64_t leading_bytes = 1024, stride_bytes = 3072;
    return start >> 4 | leading_bytes >> 4 << 16 | stride_bytes >> 4 << 32 | base_offset << 49 |
           swizzle << 62;
}

void ask_wgmma(void) {
    char question[200];
    const int starts[][2] = {{0, 0}, {32, 0}, {384, 0}, {384, 3}};
    for (int swizzle = 0; swizzle < 4; swizzle++) {
        for (int i = 0; i < (int)(sizeof forms / sizeof *forms); i++) {
            snprintf(question, sizeof question, "swizzle %d, %s", swizzle, forms[i].name);
            show_words(question, 0, 128, multiply, i, forms[i].inputs, forms[i].sums,
                       descriptor_of(0, swizzle, 0), false);
        }
        for (int transposes = 0; transposes < 2; transposes++)
            for (const int *start : starts) {
                if (start[0] == 32 && (transposes || swizzle == 3)) continue; // past a row's end
                snprintf(question, sizeof question, "swizzle %d, transposes %d, start %d, base %d",
                         swizzle, transposes, start[0], start[1]);
                show_words(question, 40, 128, multiply, FIRST_IN_REGISTERS + transposes, HALF,
                           FLOAT, descriptor_of(start[0], swizzle, start[1]), true);
            }
    }
}
