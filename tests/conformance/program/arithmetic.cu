// Intrinsics, maths and vector types.
#include "../questions.h"

#include <math.h>
#include <stdio.h>

// These have one right answer. `x` is 2.5 and `n` is 0x00f0a500, unknown to the compiler.
#define EXACT_QUESTIONS(ASK)                                                                       \
    ASK(__popc(n))                                                                                 \
    ASK(__popcll(~0ULL << (n % 7)))                                                                \
    ASK(__clz(n))                                                                                  \
    ASK(__clz(n - n))                                                                              \
    ASK(__ffs(n))                                                                                  \
    ASK(__brev(n))                                                                                 \
    ASK(__mul24(n % 1000, -3))                                                                     \
    ASK(__umulhi(n, n))                                                                            \
    ASK(min(n, -1))                                                                                \
    ASK(min((unsigned)n, -1))                                                                      \
    ASK(max(x, 3.0))                                                                               \
    ASK(abs(-n))                                                                                   \
    ASK(abs(-x))                                                                                   \
    ASK(__float_as_int(x))                                                                         \
    ASK(__int_as_float(n << 6))                                                                    \
    ASK(__double_as_longlong(x) >> 32)                                                             \
    ASK(__float2int_rn(x))                                                                         \
    ASK(__float2int_rz(-x))                                                                        \
    ASK(__float2int_ru(x))                                                                         \
    ASK(__float2int_rd(-x))                                                                        \
    ASK(__saturatef(x))                                                                            \
    ASK(__fadd_rn(__fmul_rn(x / 3, 3), -x))                                                        \
    ASK(fmaf(x / 3, 3, -x))                                                                        \
    ASK(sqrtf(x))                                                                                  \
    ASK(sqrt((double)x))                                                                           \
    ASK(roundf(x))                                                                                 \
    ASK(rintf(x))                                                                                  \
    ASK(floorf(-x))                                                                                \
    ASK(fmodf(x, 0.75F))                                                                           \
    ASK(fminf(x, NAN))                                                                             \
    ASK(isnan(sqrtf(-x)) != 0)                                                                     \
    ASK(isinf(x / (x - x)) != 0)                                                                   \
    ASK(make_float4(1, 2, x, 4).z)                                                                 \
    ASK(make_uchar4(1, 2, 3, n >> 8).w)                                                            \
    ASK(make_int2(n, 2).x)

// These may differ in their last bits, so only four digits are compared.
#define ROUNDED_QUESTIONS(ASK)                                                                     \
    ASK(sinf(x))                                                                                   \
    ASK(__cosf(x))                                                                                 \
    ASK(expf(x))                                                                                   \
    ASK(__expf(-x))                                                                                \
    ASK(__logf(x))                                                                                 \
    ASK(powf(x, x))                                                                                \
    ASK(__powf(x, 1.5F))                                                                           \
    ASK(rsqrtf(x))                                                                                 \
    ASK(rsqrt((double)x))                                                                          \
    ASK(__fdividef(1, x + 1))                                                                      \
    ASK(tanhf(x))                                                                                  \
    ASK(erff(x / 4))                                                                               \
    ASK(atan2f(x, 1))                                                                              \
    ASK(sinpif(x / 8))                                                                             \
    ASK(normcdff(x))                                                                               \
    ASK(norm3df(x, 1, 2))

#define SHOW_LAYOUT(type)                                                                          \
    printf("%s = %zu bytes, aligned to %zu\n", #type, sizeof(type), alignof(type))

static const char *const exact[] = {EXACT_QUESTIONS(QUOTE)};
static const char *const rounded[] = {ROUNDED_QUESTIONS(QUOTE)};

static __global__ void answer_exact(double *out, float x, int n) {
    EXACT_QUESTIONS(ANSWER)
}

static __global__ void answer_rounded(double *out, float x) {
    ROUNDED_QUESTIONS(ANSWER)
}

static void ask_layouts(void) {
    SHOW_LAYOUT(char2);
    SHOW_LAYOUT(uchar3);
    SHOW_LAYOUT(uchar4);
    SHOW_LAYOUT(short4);
    SHOW_LAYOUT(int2);
    SHOW_LAYOUT(uint3);
    SHOW_LAYOUT(int4);
    SHOW_LAYOUT(float1);
    SHOW_LAYOUT(float2);
    SHOW_LAYOUT(float3);
    SHOW_LAYOUT(float4);
    SHOW_LAYOUT(longlong2);
    SHOW_LAYOUT(double2);
    SHOW_LAYOUT(double3);
    SHOW_LAYOUT(dim3);
}

void ask_arithmetic(void) {
    show_answers(exact, 17, answer_exact, 2.5F, 0x00f0a500);
    show_answers(rounded, 4, answer_rounded, 2.5F);
    ask_layouts();
}
