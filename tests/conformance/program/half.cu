// Half precision and bfloat16.
#include "../questions.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// `x` is 1/3, `h` and `b` are its nearest half and bfloat16, and `pair` is (h, -2.5).
#define EXACT_QUESTIONS(ASK)                                                                       \
    ASK((float)h)                                                                                  \
    ASK((float)__float2half(x * 6147))                                                             \
    ASK((float)__float2half_ru(x))                                                                 \
    ASK((float)__float2half_rd(-x))                                                                \
    ASK((float)__float2half(x * 1e-6F))                                                            \
    ASK((float)__float2half(x * 196560))                                                           \
    ASK((float)__float2half_rz(x * 1e9F))                                                          \
    ASK((float)__double2half(1 + 0x1p-11 + x * 1e-12))                                             \
    ASK((float)__int2half_rn(2051 + (int)x))                                                       \
    ASK((float)__ll2half_rd(-2049 + (int)x))                                                       \
    ASK(__half2int_rn(pair.y))                                                                     \
    ASK(__half2int_rd(pair.y))                                                                     \
    ASK(__half2uint_rz(pair.y))                                                                    \
    ASK((int)pair.y)                                                                               \
    ASK(__half_as_ushort(__float2half(sqrtf(-x))))                                                 \
    ASK((float)(h + pair.y))                                                                       \
    ASK((float)(h * h))                                                                            \
    ASK((float)(h / pair.y))                                                                       \
    ASK((float)__hfma(h, __half(3), __half(-1)))                                                   \
    ASK((float)__hadd_sat(h, __half(1)))                                                           \
    ASK((float)__hfma_relu(h, pair.y, h))                                                          \
    ASK((float)__hmax(h, __float2half(sqrtf(-x))))                                                 \
    ASK(__hisnan(__hmax_nan(h, __float2half(sqrtf(-x)))))                                          \
    ASK(__hisinf(pair.y *__half(60000)))                                                           \
    ASK(__hgeu(h, __float2half(sqrtf(-x))))                                                        \
    ASK((float)hrint(pair.y))                                                                      \
    ASK((float)hfloor(pair.y))                                                                     \
    ASK(__high2float(__hfma2(pair, pair, __lowhigh2highlow(pair))))                                \
    ASK(__low2float(-pair *pair))                                                                  \
    ASK(__high2float(__habs2(pair)))                                                               \
    ASK(__low2float(__hcmadd(pair, pair, pair)))                                                   \
    ASK(__high2float(__hlt2(pair, __float2half2_rn(0))))                                           \
    ASK(__hgt2_mask(pair, __float2half2_rn(0)))                                                    \
    ASK(pair == pair)                                                                              \
    ASK(pair != __low2half2(pair))                                                                 \
    ASK((float)__shfl_sync(1, h, 0))                                                               \
    ASK(__high2float(__shfl_xor_sync(1, pair, 0)))                                                 \
    ASK((float)b)                                                                                  \
    ASK((float)(b * b + __float2bfloat16(0)))                                                      \
    ASK((float)__float2bfloat16_rz(x * 1e30F))                                                     \
    ASK(__high2float(__hadd2(__bfloat162bfloat162(b), __floats2bfloat162_rn(1, 2))))               \
    ASK(alignof(__half2) * 10 + sizeof(__half))

#define ROUNDED_QUESTIONS(ASK)                                                                     \
    ASK((float)hsqrt(h))                                                                           \
    ASK((float)hexp(h))                                                                            \
    ASK((float)hlog(h))                                                                            \
    ASK(__high2float(h2rcp(pair)))

static const char *const exact[] = {EXACT_QUESTIONS(QUOTE)};
static const char *const rounded[] = {ROUNDED_QUESTIONS(QUOTE)};

static __global__ void answer_exact(double *out, float x, __half h, __half2 pair, __nv_bfloat16 b) {
    EXACT_QUESTIONS(ANSWER)
}

static __global__ void answer_rounded(double *out, __half h, __half2 pair) {
    ROUNDED_QUESTIONS(ANSWER)
}

// Half precision cannot count past 2048.
static __global__ void count(__half2 *totals) {
    atomicAdd(&totals[0], __floats2half2_rn(1, 0.25F));
    atomicAdd(&totals[1].y, __float2half(-1));
}

void ask_half(void) {
    float x = 1.0F / 3;
    __half2 pair = __floats2half2_rn(x, -2.5F);
    show_answers(exact, 17, answer_exact, x, pair.x, pair, __float2bfloat16(x));
    show_answers(rounded, 2, answer_rounded, pair.x, pair);
    int *d_totals = device_zeros(2);
    count<<<3, 1024>>>((__half2 *)d_totals);
    show_device_ints("the bits of atomic sums", d_totals, 2);
    MUST(cudaFree(d_totals));
}
