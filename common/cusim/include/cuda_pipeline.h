/* The C-like interface to cp.async. */
#ifndef CUSIM_CUDA_PIPELINE_H
#define CUSIM_CUDA_PIPELINE_H

#include "cuda_runtime.h"
#include "cusim/async.h"

#ifdef CUSIM_SYNC_H
CUSIM_INLINE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                          size_t zeros = 0) {
    cusim_copy_async(to, from, bytes, bytes - zeros);
}
CUSIM_INLINE void __pipeline_commit() {
    cusim_commit_copies();
}
CUSIM_INLINE void __pipeline_wait_prior(size_t in_flight) {
    cusim_wait_for_copies((unsigned)in_flight);
}
#endif

#endif
