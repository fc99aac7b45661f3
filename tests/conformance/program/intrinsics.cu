// The rarer intrinsics: shifts and bytes, conversions, directed rounding, inverse functions.
#include "../questions.h"

#include <cuComplex.h>
#include <math_constants.h>

// `x` is 2.5, `third` is 1/3 and `n` is 0x40f0a501, unknown to the compiler.
#define EXACT_QUESTIONS(ASK)                                                                       \
    ASK(__byte_perm(n, 0x11223344, 0x7150))                                                        \
    ASK(__funnelshift_l(n, 5, 36))                                                                 \
    ASK(__funnelshift_lc(n, 5, 36))                                                                \
    ASK(__funnelshift_r(n, 5, 36))                                                                 \
    ASK(__funnelshift_rc(n, 5, 36))                                                                \
    ASK(__fns(n, 0, 3))                                                                            \
    ASK(__fns(n, 20, -2))                                                                          \
    ASK(__fns(n, 31, 1))                                                                           \
    ASK(__hadd(n, n + 1))                                                                          \
    ASK(__rhadd(-n, 2))                                                                            \
    ASK(__urhadd(n, ~0U))                                                                          \
    ASK(__mul64hi(-4096LL * n, 4096LL * n))                                                        \
    ASK(__dp4a(n, -2, 7))                                                                          \
    ASK(__dp4a((unsigned)n, ~1U, 7U))                                                              \
    ASK(llmin(n, -1))                                                                              \
    ASK(ullmax(n, 5))                                                                              \
    ASK(__double2hiint(third))                                                                     \
    ASK(__double2loint(third))                                                                     \
    ASK(__hiloint2double(n, -1))                                                                   \
    ASK(__float2ll_rd(-x * 1e12F))                                                                 \
    ASK(__float2ll_rn(x * 1e30F))                                                                  \
    ASK(__float2ull_rz(-x))                                                                        \
    ASK(__float2int_rn(sqrtf(-x)))                                                                 \
    ASK(__float2ll_rn(sqrtf(-x)))                                                                  \
    ASK(__double2int_rn(sqrt(-(double)x)))                                                         \
    ASK(__double2uint_ru(x))                                                                       \
    ASK(__int2float_ru(n))                                                                         \
    ASK(__int2float_rd(-n))                                                                        \
    ASK(__ull2float_ru((1ULL << 60) + n % 2))                                                      \
    ASK(__double2float_rz(1 / (1.2 * x)))                                                          \
    ASK(__double2float_rz(x * 1e300))                                                              \
    ASK(__fadd_ru(x, 1e-30F))                                                                      \
    ASK(__fsub_rd(x, x))                                                                           \
    ASK(__fsub_rz(x, 1e-30F))                                                                      \
    ASK(__fmul_rd(third, third))                                                                   \
    ASK(__fdiv_ru(1, x))                                                                           \
    ASK(__frcp_rd(x))                                                                              \
    ASK(__fsqrt_ru(x))                                                                             \
    ASK(__fmaf_rz(third, third, -x))                                                               \
    ASK(__drcp_rn(x))                                                                              \
    ASK(__dsqrt_rn(x))                                                                             \
    ASK(cuCmulf(make_cuComplex(x, 1), make_cuComplex(2, x)).y)                                     \
    ASK(CUDART_PIO2_F *x)

// These may differ in their last bits.
#define ROUNDED_QUESTIONS(ASK)                                                                     \
    ASK(erfinvf(third))                                                                            \
    ASK(erfinv(x * 1e-5))                                                                          \
    ASK(erfcinvf(x / 2))                                                                           \
    ASK(normcdfinvf(x * 1e-7F))                                                                    \
    ASK(norm4df(x, 1, 2, 3))                                                                       \
    ASK(rhypot(x, 1))                                                                              \
    ASK(cuCdiv(make_cuDoubleComplex(x, 1), make_cuDoubleComplex(2, x)).y)

static const char *const exact[] = {EXACT_QUESTIONS(QUOTE)};
static const char *const rounded[] = {ROUNDED_QUESTIONS(QUOTE)};

static __global__ void answer_exact(double *out, float x, float third, int n) {
    EXACT_QUESTIONS(ANSWER)
}

static __global__ void answer_rounded(double *out, float x, float third) {
    ROUNDED_QUESTIONS(ANSWER)
}

void ask_intrinsics(void) {
    show_answers(exact, 17, answer_exact, 2.5F, 1.0F / 3, 0x40f0a501);
    show_answers(rounded, 4, answer_rounded, 2.5F, 1.0F / 3);
}
