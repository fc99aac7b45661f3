/**
 * @file
 * Which versions of a project this card can run.
 */
#pragma once

#include "../backend.h"

/** The instructions that a version needs. Each includes those before it. */
typedef enum {
    ANY_CARD, /**< Every card that the toolkit supports. */
    AMPERE,   /**< `mma.sync` and `cp.async`. */
    HOPPER    /**< TMA and `wgmma`. Later cards do not have `wgmma`. */
} Generation;

/** Stores the Generation of the machine code that is running. */
static __global__ void report_generation(Generation *generation) {
#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
    *generation = HOPPER;
#elif __CUDA_ARCH__ >= 800
    *generation = AMPERE;
#else
    *generation = ANY_CARD;
#endif
}

/** Asks the device which instructions both the card and this build have. */
static inline Generation present_generation(void) {
    Generation present, *d_present;
    CUDA_CHECK(cudaMalloc(&d_present, sizeof present));
    report_generation<<<1, 1>>>(d_present);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&present, d_present, sizeof present, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_present));
    return present;
}

/** Returns NULL if they have the instructions that are `needed`, or else the card that has. */
static inline const char *missing_card(Generation needed) {
    if (needed == ANY_CARD) return NULL;
    static const Generation present = present_generation();
    if (present >= needed) return NULL;
    return needed == HOPPER ? "a Hopper card, such as an H100 (sm_90a)"
                            : "an A100, an RTX 30 or a later card (sm_80)";
}
