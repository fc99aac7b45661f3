/*
 * The instructions that are simulated. To add one, add a row, and write its function `ptx_NAME`.
 *
 * A row has the NAME, the words that start the instruction, the first architecture that has it, its
 * least and most operands, and the modifiers that it may have besides types, shapes and counts.
 */
#ifndef CUSIM_PTX_TABLE_H
#define CUSIM_PTX_TABLE_H

/** The architecture of an instruction that only sm_90a has. Other numbers are as in sm_80. */
enum { ONLY_SM_90A = -90 };

// clang-format off
#define SPACES "global shared shared::cta shared::cluster "
#define ORDERS "weak volatile relaxed acquire release acq_rel cta cluster gpu sys "
#define CACHE_HINTS "nc ca cg cs lu cv wb wt L1::no_allocate L1::evict_normal L1::evict_first " \
    "L1::evict_last L1::evict_unchanged L2::evict_normal L2::evict_first L2::evict_last " \
    "L2::64B L2::128B L2::256B L2::cache_hint "
#define ARITHMETIC "rn ftz sat approx full "
#define ATOMICS SPACES ORDERS "L2::cache_hint noftz add min max inc dec and or xor "

#define PTX_INSTRUCTIONS(X) \
    X(mov, "mov", 0, 2, 2, "") \
    X(cvt, "cvt", 0, 2, 3, "rn rna rz rm rp rni rzi rmi rpi ftz sat satfinite relu") \
    X(cvta, "cvta", 0, 2, 2, SPACES "to") \
    X(ld, "ld", 0, 2, 3, SPACES ORDERS CACHE_HINTS "const") \
    X(st, "st", 0, 2, 3, SPACES ORDERS CACHE_HINTS) \
    X(atom, "atom", 0, 3, 5, ATOMICS "exch cas") \
    X(red, "red", 0, 2, 3, ATOMICS) \
    X(add, "add", 0, 3, 3, "rn ftz") \
    X(sub, "sub", 0, 3, 3, "rn ftz") \
    X(mul, "mul", 0, 3, 3, ARITHMETIC "lo hi wide") \
    X(mad, "mad", 0, 4, 4, "rn ftz lo hi wide") \
    X(fma, "fma", 0, 4, 4, ARITHMETIC "relu") \
    X(div, "div", 0, 3, 3, ARITHMETIC) \
    X(rem, "rem", 0, 3, 3, "") \
    X(min, "min", 0, 3, 3, "ftz") \
    X(max, "max", 0, 3, 3, "ftz") \
    X(abs, "abs", 0, 2, 2, "ftz") \
    X(neg, "neg", 0, 2, 2, "ftz") \
    X(ex2, "ex2", 0, 2, 2, ARITHMETIC) \
    X(lg2, "lg2", 0, 2, 2, ARITHMETIC) \
    X(rcp, "rcp", 0, 2, 2, ARITHMETIC) \
    X(sqrt, "sqrt", 0, 2, 2, ARITHMETIC) \
    X(rsqrt, "rsqrt", 0, 2, 2, ARITHMETIC) \
    X(sin, "sin", 0, 2, 2, ARITHMETIC) \
    X(cos, "cos", 0, 2, 2, ARITHMETIC) \
    X(tanh, "tanh", 75, 2, 2, ARITHMETIC) \
    X(setp, "setp", 0, 3, 4, "eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan ftz and or xor") \
    X(selp, "selp", 0, 4, 4, "") \
    X(and, "and", 0, 3, 3, "") \
    X(or, "or", 0, 3, 3, "") \
    X(xor, "xor", 0, 3, 3, "") \
    X(not, "not", 0, 2, 2, "") \
    X(shl, "shl", 0, 3, 3, "") \
    X(shr, "shr", 0, 3, 3, "") \
    X(bfe, "bfe", 0, 4, 4, "") \
    X(bfi, "bfi", 0, 5, 5, "") \
    X(popc, "popc", 0, 2, 2, "") \
    X(prmt, "prmt", 0, 4, 4, "") \
    X(lop3, "lop3", 0, 5, 5, "") \
    X(bra, "bra", 0, 0, 0, "uni") \
    X(trap, "trap", 0, 0, 0, "") \
    X(nanosleep, "nanosleep", 70, 1, 1, "") \
    X(bar, "bar", 0, 1, 2, "cta sync arrive") \
    X(barrier, "barrier", 0, 1, 2, "cta sync arrive aligned") \
    X(bar_warp, "bar.warp.sync", 0, 1, 1, "") \
    X(shfl, "shfl.sync", 0, 5, 5, "up down bfly idx") \
    X(vote, "vote.sync", 0, 3, 3, "all any ballot") \
    X(elect, "elect.sync", 90, 2, 2, "") \
    X(griddepcontrol, "griddepcontrol", 90, 0, 0, "wait launch_dependents") \
    X(membar, "membar", 0, 0, 0, "cta gl sys") \
    X(fence, "fence", 70, 0, 0, ORDERS "sc") \
    X(ldmatrix, "ldmatrix", 75, 2, 2, SPACES "sync aligned trans") \
    X(stmatrix, "stmatrix", 90, 2, 2, SPACES "sync aligned trans") \
    X(movmatrix, "movmatrix", 75, 2, 2, "sync aligned trans") \
    X(mma, "mma", 75, 4, 4, "sync aligned row col satfinite") \
    X(cp_async, "cp.async", 80, 3, 5, SPACES CACHE_HINTS) \
    X(cp_async_commit, "cp.async.commit_group", 80, 0, 0, "") \
    X(cp_async_wait, "cp.async.wait_group", 80, 1, 1, "") \
    X(cp_async_wait_all, "cp.async.wait_all", 80, 0, 0, "") \
    X(cp_async_arrive, "cp.async.mbarrier.arrive", 80, 1, 1, SPACES "noinc") \
    X(mbarrier_init, "mbarrier.init", 80, 2, 2, SPACES) \
    X(mbarrier_arrive, "mbarrier.arrive", 80, 2, 3, SPACES ORDERS "expect_tx noComplete") \
    X(mbarrier_drop, "mbarrier.arrive_drop", 80, 2, 3, SPACES ORDERS "expect_tx noComplete") \
    X(mbarrier_expect, "mbarrier.expect_tx", 90, 2, 2, SPACES ORDERS) \
    X(mbarrier_test, "mbarrier.test_wait", 80, 3, 3, SPACES ORDERS "parity") \
    X(mbarrier_try, "mbarrier.try_wait", 90, 3, 4, SPACES ORDERS "parity") \
    X(bulk_copy, "cp.async.bulk", 90, 3, 5, SPACES "mbarrier::complete_tx::bytes bulk_group L2::cache_hint") \
    X(tensor_copy, "cp.async.bulk.tensor", 90, 2, 4, SPACES "tile mbarrier::complete_tx::bytes bulk_group L2::cache_hint") \
    X(bulk_commit, "cp.async.bulk.commit_group", 90, 0, 0, "") \
    X(bulk_wait, "cp.async.bulk.wait_group", 90, 1, 1, "read") \
    X(wgmma, "wgmma.mma_async", ONLY_SM_90A, 4, 8, "sync aligned satfinite") \
    X(wgmma_commit, "wgmma.commit_group", ONLY_SM_90A, 0, 0, "sync aligned") \
    X(wgmma_wait, "wgmma.wait_group", ONLY_SM_90A, 1, 1, "sync aligned")

/** Instructions that change only a card's speed, or order what the simulator never reorders. */
#define PTX_HINTS(X) \
    X(prefetch, "prefetch", 0, 1, 1, SPACES CACHE_HINTS "L1 L2 const param tensormap") \
    X(bulk_prefetch, "cp.async.bulk.prefetch", 90, 1, 3, "tensor L2 global tile L2::cache_hint") \
    X(createpolicy, "createpolicy", 80, 1, 2, CACHE_HINTS "fractional L2::evict_unchanged") \
    X(mbarrier_inval, "mbarrier.inval", 80, 1, 1, SPACES) \
    X(proxy_fence, "fence.proxy.async", 90, 0, 0, SPACES) \
    X(init_fence, "fence.mbarrier_init", 90, 0, 0, "release cluster") \
    X(wgmma_fence, "wgmma.fence", ONLY_SM_90A, 0, 0, "sync aligned") \
    X(setmaxnreg, "setmaxnreg", ONLY_SM_90A, 1, 1, "inc dec sync aligned")

/** The modifiers that change what an instruction does. */
#define PTX_MODIFIERS(X) \
    X(acq_rel) X(acquire) X(add) X(all) X(and) X(any) X(arrive) X(ballot) X(bfly) X(cas) X(cta) \
    X(dec) X(down) X(eq) X(equ) X(exch) X(expect_tx) X(ftz) X(ge) X(geu) X(gt) X(gtu) X(hi) X(hs) \
    X(idx) X(inc) X(le) X(leu) X(lo) X(ls) X(lt) X(ltu) X(max) X(min) X(nan) X(ne) X(neu) X(noinc) \
    X(num) X(or) X(parity) X(relaxed) X(release) X(relu) X(rm) X(rmi) X(rn) X(rna) X(rni) X(rp) \
    X(rpi) X(rz) X(rzi) X(sat) X(satfinite) X(to) X(trans) X(up) X(volatile) X(wait) X(wide) X(xor)

/** Each type has its kind, its bits, a float's bits of fraction, and the values in a register. */
#define PTX_TYPES(X) \
    X(pred, UNSIGNED, 1, 0, 1) \
    X(b8, UNSIGNED, 8, 0, 1) X(b16, UNSIGNED, 16, 0, 1) X(b32, UNSIGNED, 32, 0, 1) X(b64, UNSIGNED, 64, 0, 1) \
    X(u8, UNSIGNED, 8, 0, 1) X(u16, UNSIGNED, 16, 0, 1) X(u32, UNSIGNED, 32, 0, 1) X(u64, UNSIGNED, 64, 0, 1) \
    X(s8, SIGNED, 8, 0, 1) X(s16, SIGNED, 16, 0, 1) X(s32, SIGNED, 32, 0, 1) X(s64, SIGNED, 64, 0, 1) \
    X(f16, FLOATING, 16, 10, 1) X(f16x2, FLOATING, 16, 10, 2) \
    X(bf16, FLOATING, 16, 7, 1) X(bf16x2, FLOATING, 16, 7, 2) \
    X(e4m3, FLOATING, 8, 3, 1) X(e4m3x2, FLOATING, 8, 3, 2) \
    X(e5m2, FLOATING, 8, 2, 1) X(e5m2x2, FLOATING, 8, 2, 2) \
    X(tf32, FLOATING, 32, 10, 1) X(f32, FLOATING, 32, 23, 1) X(f64, FLOATING, 64, 52, 1)

/** The special registers, and their values. */
#define PTX_XYZ(X, name, value) X(name ".x", (value).x) X(name ".y", (value).y) X(name ".z", (value).z)
#define PTX_SPECIAL_REGISTERS(X) \
    PTX_XYZ(X, "%tid", threadIdx) PTX_XYZ(X, "%ntid", blockDim) \
    PTX_XYZ(X, "%ctaid", blockIdx) PTX_XYZ(X, "%nctaid", gridDim) \
    X("%laneid", lane) X("%warpid", thread_number() / WARP_SIZE) X("%nwarpid", 64) \
    X("%smid", blockIdx.x % MULTIPROCESSORS) X("%nsmid", MULTIPROCESSORS) X("%cluster_ctarank", 0) \
    X("%lanemask_eq", 1U << lane) X("%lanemask_lt", (1U << lane) - 1) X("%lanemask_le", (2U << lane) - 1) \
    X("%lanemask_ge", ~0U << lane) X("%lanemask_gt", ~1U << lane) \
    X("%dynamic_smem_size", running_block()->launch->shared_bytes) \
    X("%clock", (uint32_t)cusim_clock()) X("%clock64", cusim_clock()) X("%globaltimer", cusim_clock())
// clang-format on

#endif
