// Single PTX instructions, and the intrinsics for bytes and 8-bit floats, on random operands.
// FLAGS -arch=sm_90a
#include "words.h"

#include <cuda_fp8.h>

// %1 to %3 are random words, %4 counts from 0 to 62, and %5 and %6 are floats from -16 to 16.
// %7 and %8 point to the lane's own 16 bytes of global and of shared memory.
#define INSTRUCTIONS(ASK)                                                                          \
    ASK("mov.u32 %0, %%laneid;")                                                                   \
    ASK("mov.u32 %0, %%lanemask_lt;")                                                              \
    ASK("mov.u32 %0, %%lanemask_ge;")                                                              \
    ASK("mov.u32 %0, %%ntid.x;")                                                                   \
    ASK("mov.b32 %0, (0xf0 & 0xcc) | 1 << 8;")                                                     \
    ASK("mov.b32 {h, g}, %1; mov.b32 %0, {g, h};")                                                 \
    ASK("mov.b64 w, {%1, %2}; shr.s64 w, w, 17; cvt.u32.u64 %0, w;")                               \
    ASK("mov.f32 %0, 0.75;")                                                                       \
    ASK("add.s32 %0, %1, %2;")                                                                     \
    ASK("sub.u32 %0, %1, -5;")                                                                     \
    ASK("mul.lo.s32 %0, %1, %2;")                                                                  \
    ASK("mul.hi.s32 %0, %1, %2;")                                                                  \
    ASK("mul.hi.u32 %0, %1, %2;")                                                                  \
    ASK("mul.wide.s32 w, %1, %2; mov.b64 {t, %0}, w;")                                             \
    ASK("mad.lo.u32 %0, %1, %2, %3;")                                                              \
    ASK("div.s32 %0, %1, 77;")                                                                     \
    ASK("rem.u32 %0, %1, 77;")                                                                     \
    ASK("min.s32 %0, %1, %2;")                                                                     \
    ASK("max.u32 %0, %1, %2;")                                                                     \
    ASK("abs.s32 %0, %1;")                                                                         \
    ASK("neg.s32 %0, %1;")                                                                         \
    ASK("and.b32 t, %1, %2; or.b32 t, t, 0x101; xor.b32 t, t, %3; not.b32 %0, t;")                 \
    ASK("shl.b32 %0, %1, %4;")                                                                     \
    ASK("shr.u32 %0, %1, %4;")                                                                     \
    ASK("shr.s32 %0, %1, %4;")                                                                     \
    ASK("bfe.u32 %0, %1, %4, 5;")                                                                  \
    ASK("bfe.s32 %0, %1, %4, 5;")                                                                  \
    ASK("bfi.b32 %0, %1, %2, %4, 6;")                                                              \
    ASK("popc.b32 %0, %1;")                                                                        \
    ASK("prmt.b32 %0, %1, %2, %3;")                                                                \
    ASK("lop3.b32 %0, %1, %2, %3, 0xea;")                                                          \
    ASK("lop3.b32 %0, %1, %2, %3, 0x96;")                                                          \
    ASK("setp.lt.s32 p, %1, %2; selp.b32 %0, 1, 2, p;")                                            \
    ASK("setp.hs.u32 p, %1, %2; setp.gt.and.s32 p|q, %3, 0, !p; selp.b32 %0, 1, 2, q;")            \
    ASK("setp.geu.f32 p, %1, %5; selp.b32 %0, 1, 2, p;")                                           \
    ASK("mov.b32 %0, 0; mov.b32 t, %4; AGAIN: add.u32 %0, %0, t; sub.s32 t, t, 3; "                \
        "setp.gt.s32 p, t, 0; @p bra AGAIN;")                                                      \
    ASK("add.f32 %0, %5, %6;")                                                                     \
    ASK("mul.rn.f32 %0, %5, 0f3fb8aa3b;")                                                          \
    ASK("fma.rn.f32 %0, %5, %6, %5;")                                                              \
    ASK("div.rn.f32 %0, %5, %6;")                                                                  \
    ASK("max.f32 %0, %5, %6;")                                                                     \
    ASK("abs.f32 t, %5; sqrt.rn.f32 %0, t;")                                                       \
    ASK("rcp.rn.f32 %0, %5;")                                                                      \
    ASK("ex2.approx.ftz.f32 t, %5; cvt.rn.bf16x2.f32 %0, t, t;")                                   \
    ASK("abs.f32 t, %5; lg2.approx.f32 t, t; cvt.rn.bf16x2.f32 %0, t, t;")                         \
    ASK("abs.f32 t, %5; rsqrt.approx.f32 t, t; cvt.rn.bf16x2.f32 %0, t, t;")                       \
    ASK("tanh.approx.f32 t, %5; cvt.rn.satfinite.e5m2x2.f32 h, t, t; mov.b32 %0, {h, h};")         \
    ASK("sin.approx.f32 t, %5; cos.approx.f32 u, %5; cvt.rn.satfinite.e4m3x2.f32 h, t, u; "        \
        "mov.b32 %0, {h, h};")                                                                     \
    ASK("cvt.rn.f16x2.f32 %0, %5, %6;")                                                            \
    ASK("cvt.rz.relu.bf16x2.f32 %0, %5, %6;")                                                      \
    ASK("cvt.rna.tf32.f32 %0, %5;")                                                                \
    ASK("cvt.rn.f16.f32 h, %5; cvt.f32.f16 %0, h;")                                                \
    ASK("cvt.rn.f16x2.f32 t, %5, %6; fma.rn.f16x2 %0, t, t, t;")                                   \
    ASK("cvt.rn.bf16x2.f32 t, %5, %6; sub.bf16x2 u, t, t; add.bf16x2 %0, t, u;")                   \
    ASK("mul.f32 t, %5, 40.0; cvt.rn.satfinite.e4m3x2.f32 h, t, %6; "                              \
        "cvt.rn.f16x2.e4m3x2 %0, h;")                                                              \
    ASK("cvt.rni.s32.f32 %0, %5;")                                                                 \
    ASK("cvt.rmi.u32.f32 %0, %5;")                                                                 \
    ASK("cvt.rzi.s32.f32 %0, %1;")                                                                 \
    ASK("mul.f32 t, %5, 20.0; cvt.rni.sat.s8.f32 %0, t;")                                          \
    ASK("cvt.rn.f32.s32 %0, %1;")                                                                  \
    ASK("cvt.rpi.f32.f32 %0, %5;")                                                                 \
    ASK("cvt.sat.f32.f32 %0, %5;")                                                                 \
    ASK("cvt.s32.s8 %0, %1;")                                                                      \
    ASK("cvt.sat.u16.s32 h, %1; cvt.u32.u16 %0, h;")                                               \
    ASK("shfl.sync.bfly.b32 %0, %1, 5, 0x1f, -1;")                                                 \
    ASK("shfl.sync.up.b32 t|p, %1, 3, 0x1800, -1; selp.b32 %0, t, 0, p;")                          \
    ASK("shfl.sync.down.b32 %0, %1, 3, 0x101f, -1;")                                               \
    ASK("shfl.sync.idx.b32 %0, %1, %4, 0x181f, -1;")                                               \
    ASK("setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1;")                                  \
    ASK("setp.lt.s32 p, %1, 0; vote.sync.any.pred q, p, -1; vote.sync.all.pred p, p, -1; "         \
        "selp.b32 t, 1, 0, q; selp.b32 %0, 2, t, p;")                                              \
    ASK("elect.sync t|p, -1; selp.b32 %0, 77, t, p;")                                              \
    ASK("st.global.v2.b32 [%7+8], {%1, %2}; ld.global.cg.v2.b32 {t, u}, [%7+8]; "                  \
        "sub.u32 %0, t, u;")                                                                       \
    ASK("st.global.cs.b32 [%7], %1; ld.global.L1::no_allocate.s8 %0, [%7+1];")                     \
    ASK("st.shared.v4.b32 [%8], {%1, %2, %3, %4}; ld.shared.u16 h, [%8+6]; cvt.u32.u16 %0, h;")    \
    ASK("st.shared.b32 [%8], %1; cvt.u64.u32 w, %8; cvta.shared.u64 w, w; ld.b32 t, [w]; "         \
        "cvta.to.shared.u64 w, w; cvt.u32.u64 u, w; sub.u32 u, u, %8; add.u32 %0, t, u;")          \
    ASK("st.global.b32 [%7], %1; prefetch.global.L2 [%7]; red.global.max.s32 [%7], %2; "           \
        "atom.global.add.u32 t, [%7], %3; atom.acq_rel.gpu.global.exch.b32 %0, [%7], 0;")          \
    ASK("st.global.f32 [%7], %5; red.global.add.f32 [%7], %6; fence.acq_rel.gpu; "                 \
        "ld.acquire.gpu.global.b32 %0, [%7];")                                                     \
    ASK("st.shared.b32 [%8], %4; atom.shared.cas.b32 t, [%8], 8, %1; "                             \
        "atom.shared.inc.u32 t, [%8], 20; ld.volatile.shared.b32 %0, [%8];")

// clang-format off
#define INTRINSICS(ASK) \
    ASK(__vadd4(a, b)) ASK(__vadd2(a, b)) ASK(__vaddss4(a, b)) ASK(__vaddss2(a, b)) \
    ASK(__vaddus4(a, b)) ASK(__vaddus2(a, b)) ASK(__vsub4(a, b)) ASK(__vsub2(a, b)) \
    ASK(__vsubss4(a, b)) ASK(__vsubss2(a, b)) ASK(__vsubus4(a, b)) ASK(__vsubus2(a, b)) \
    ASK(__vmins4(a, b)) ASK(__vmins2(a, b)) ASK(__vminu4(a, b)) ASK(__vminu2(a, b)) \
    ASK(__vmaxs4(a, b)) ASK(__vmaxs2(a, b)) ASK(__vmaxu4(a, b)) ASK(__vmaxu2(a, b)) \
    ASK(__vabsdiffs4(a, b)) ASK(__vabsdiffs2(a, b)) ASK(__vabsdiffu4(a, b)) \
    ASK(__vabsdiffu2(a, b)) ASK(__vsads4(a, b)) ASK(__vsads2(a, b)) ASK(__vsadu4(a, b)) \
    ASK(__vsadu2(a, b)) ASK(__vavgs4(a, b)) ASK(__vavgs2(a, b)) ASK(__vavgu4(a, b)) \
    ASK(__vavgu2(a, b)) ASK(__vhaddu4(a, b)) ASK(__vhaddu2(a, b)) ASK(__vcmpeq4(a, b)) \
    ASK(__vcmpeq2(a, b)) ASK(__vcmpne4(a, b)) ASK(__vcmpne2(a, b)) ASK(__vcmplts4(a, b)) \
    ASK(__vcmplts2(a, b)) ASK(__vcmpleu4(a, b)) ASK(__vcmpleu2(a, b)) ASK(__vcmpgts4(a, b)) \
    ASK(__vcmpgts2(a, b)) ASK(__vcmpgeu4(a, b)) ASK(__vcmpgeu2(a, b)) ASK(__vseteq4(a, b)) \
    ASK(__vseteq2(a, b)) ASK(__vsetne4(a, b)) ASK(__vsetne2(a, b)) ASK(__vsetltu4(a, b)) \
    ASK(__vsetltu2(a, b)) ASK(__vsetges4(a, b)) ASK(__vsetges2(a, b)) ASK(__vabs4(a)) \
    ASK(__vabsss2(a)) ASK(__vneg2(a)) ASK(__vnegss4(a)) ASK(__dp2a_lo((int)a, (int)b, 5)) \
    ASK(__dp2a_hi(a, b, 5U)) ASK(__nv_fp8_e4m3(x * x * x).__x) ASK(__nv_fp8_e5m2(x / 9999).__x) \
    ASK(__nv_cvt_float_to_fp8(x * 50, __NV_NOSAT, __NV_E4M3)) \
    ASK(__nv_cvt_float_to_fp8(x * 5000, __NV_NOSAT, __NV_E5M2)) \
    ASK(__nv_cvt_fp8_to_halfraw(a & 0xf7, __NV_E4M3).x) \
    ASK(__float_as_uint((float)__nv_fp8_e5m2(__half(x)))) \
    ASK(__nv_fp8x4_e4m3(make_float4(x, -x, x / 99, x * 99)).__x) \
    ASK(__float_as_uint(float2(__nv_fp8x2_e4m3(make_float2(x, x / 3))).y))
// clang-format on

#define RUN(text)                                                                                  \
    if (which-- == 0)                                                                              \
        asm volatile("{ .reg .pred p, q; .reg .b16 h, g; .reg .b32 t, u; .reg .b64 w; " text "}"   \
                     : "=r"(result)                                                                \
                     : "r"(a), "r"(b), "r"(c), "r"(2 * lane), "f"(x), "f"(y), "l"(&scratch[lane]), \
                       "r"(shared_address(&tile[lane]))                                            \
                     : "memory");
#define CALL(expression)                                                                           \
    if (which-- == 0) result = (expression);
#define TEXT(text) (text),
#define QUOTE(expression) #expression,

static __device__ uint4 scratch[32];

static __global__ void answer(uint32_t *words, int which) {
    __shared__ uint4 tile[32];
    uint32_t lane = threadIdx.x, a = scrambled(lane), b = scrambled(a), c = scrambled(b),
             result = 0;
    float x = (float)(int)(c % 65535 - 32767) / 2048, y = (float)(int)(b % 65535 - 32767) / 2048;
    if (lane % 4 == 3) b = (a & 0xffff00ff) | 0x8000;
    INSTRUCTIONS(RUN)
    INTRINSICS(CALL)
    words[lane] = result;
}

static const char *const instructions[] = {INSTRUCTIONS(TEXT)};
static const char *const intrinsics[] = {INTRINSICS(QUOTE)};
enum { INSTRUCTION_COUNT = sizeof instructions / sizeof *instructions };

void ask_instructions(void) {
    for (int i = 0; i < INSTRUCTION_COUNT; i++)
        show_words(instructions[i], 3, 32, answer, i);
}

void ask_bytes(void) {
    for (int i = 0; i < (int)(sizeof intrinsics / sizeof *intrinsics); i++)
        show_words(intrinsics[i], 3, 32, answer, INSTRUCTION_COUNT + i);
}
