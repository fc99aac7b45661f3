/* CUDA's keywords. */
#ifndef CUSIM_KEYWORDS_H
#define CUSIM_KEYWORDS_H

#if defined(__CUSIMCC__) && defined(__CUDACC__)
// These pass through the preprocessor unchanged, for the rewriter to find.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __launch_bounds__ __launch_bounds__
#elif defined(__CUDA__)
// An editor or a linter that reads CUDA with clang. See cuda_runtime.h.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
// A plain C or C++ file.
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __forceinline__ inline
#define __grid_constant__
#define __maxnreg__(registers)
#define __builtin_align__ __align__
#ifndef __clang__
#define __builtin_assume(fact) ((void)0)
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef __CUDA__
#define CUSIM_BOTH_SIDES __host__ __device__
#else
#define CUSIM_BOTH_SIDES
#endif

// A function that leaves no frame of its own, so that a finding names the line that called it.
#define CUSIM_INLINE static CUSIM_MEMBER
#define CUSIM_MEMBER CUSIM_BOTH_SIDES inline __attribute__((always_inline))
// A function whose loads and stores are the simulator's, and not the program's.
#define CUSIM_UNCHECKED CUSIM_BOTH_SIDES __attribute__((no_sanitize_thread))
// The same, for a function whose conversions and shifts need no overflow check either.
#define CUSIM_UNSANITIZED __attribute__((no_sanitize("thread", "float-cast-overflow", "shift")))

#endif
