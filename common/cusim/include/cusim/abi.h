/* What the other headers, and the code that the rewriter writes, call in the library. */
#ifndef CUSIM_ABI_H
#define CUSIM_ABI_H

#include <stdbool.h>
#include <stdint.h>

#include "api.h"

/** A place in the program: the address that a call there returns to. */
typedef const void *CusimSite;

/** A launch, with its arguments bound. */
typedef struct {
    CusimSite site;
    const char *name;
    const void *kernel; /**< NULL for a template whose types come from its arguments. */
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    /** Runs the thread at threadIdx and, in fast mode, the rest of its row until one has waited. */
    void (*run)(const void *arguments);
    const void *arguments;
    size_t argument_bytes;
    bool is_cooperative; /**< All its blocks run at the same time. */
    bool is_dependent;   /**< On a card it may start before the previous kernel has ended. */
} CusimLaunch;

/** The kinds of memory. */
typedef enum {
    CUSIM_DEVICE,
    CUSIM_MANAGED,
    CUSIM_PINNED,
    CUSIM_REGISTERED,
    CUSIM_SHARED
} CusimMemoryKind;

/** What the compiler knows about the type of a variable in device memory. */
typedef struct {
    size_t bytes, row_length, element_bytes, element_alignment;
} CusimShape;

/** What the lanes of a warp do together. */
typedef enum {
    CUSIM_MEET,
    CUSIM_SHUFFLE,
    CUSIM_BALLOT,
    CUSIM_MATCH,
    CUSIM_ACTIVE_LANES
} CusimWarpOperation;

/** What an atomic means to the race checker. */
typedef enum {
    CUSIM_ATOMIC_COUNTS,  /**< Add, subtract and the like: a plain read may see a partial total. */
    CUSIM_ATOMIC_SETTLES, /**< Minimum, maximum, and, or: often peeked at first, harmlessly. */
    CUSIM_ATOMIC_SWAPS    /**< Exchange, compare and swap: what locks are made of. */
} CusimAtomicKind;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

// Code for a shared library finds these in another module: the program, or the shared runtime.
#if defined(__PIC__) && !defined(__PIE__)
#define CUSIM_TLS_MODEL "initial-exec"
#else
#define CUSIM_TLS_MODEL "local-exec"
#endif

// Loads of a constant are not instrumented, which spares the checker three calls a thread.
#ifdef __CUDA__
#define CUSIM_BUILT_IN extern __attribute__((device))
#elif defined(__CUSIM_CHECKS__) && defined(__cplusplus)
#define CUSIM_BUILT_IN extern const __thread __attribute__((tls_model(CUSIM_TLS_MODEL)))
#else
#define CUSIM_BUILT_IN extern __thread __attribute__((tls_model(CUSIM_TLS_MODEL)))
#endif
CUSIM_BUILT_IN uint3 threadIdx, blockIdx;
CUSIM_BUILT_IN dim3 blockDim, gridDim;
/** Whether a thread of the running block has had to wait for another. */
CUSIM_BUILT_IN bool cusim_block_has_waited;

CusimSite cusim_here(void);
cudaError_t cusim_launch(const CusimLaunch *launch);
/** `bind` copies the arguments into the `bytes` at `to`, for `run`. */
void cusim_note_signature(const void *kernel, size_t bytes,
                          void (*bind)(void *to, const void *kernel, void **arguments),
                          void (*run)(const void *arguments));
void *cusim_kernel_pointer(const void *argument);
bool cusim_in_kernel(void);
void cusim_use_per_thread_streams(void);
/** A file was compiled with `-arch` for this compute capability, such as 90. */
void cusim_use_architecture(int capability);
/** A shared library has been loaded, with this table of its kernels. */
void cusim_add_library(const void *table, const void *table_end, bool has_checks);

void *cusim_variable(const void *initial, const CusimShape *shape, const char *name,
                     CusimMemoryKind kind, bool is_constant);
void *cusim_shared_variable(const void *key, const CusimShape *shape, const char *name);
void *cusim_dynamic_shared(void);
/** Between generic addresses and the 32-bit addresses of shared memory that PTX uses. */
uint32_t cusim_to_shared(const volatile void *address);
void *cusim_from_shared(uint64_t address);
bool cusim_is_shared(const volatile void *address);
/** Warns of a `not-finite` result, if the checks are on: `value` has overflowed half precision. */
void cusim_half_overflow(double value);
/** The next copy may use `bytes` from `start` on. SIZE_MAX means that the compiler cannot tell. */
void cusim_note_extent(const void *start, size_t bytes);

// These are only in programs with checks.
void cusim_note_elements(const void *pointer, size_t bytes, size_t alignment);
void cusim_note_reference(const void *argument, size_t bytes);
/** memcpy, unwatched. */
void cusim_copy(void *to, const void *from, size_t bytes);
/** A variable in device code has been declared without a value. */
void cusim_unset_local(void *variable, size_t bytes, const char *name);
/** These give the integer-overflow warning. `bits` is the width of the result. */
void cusim_conversion_overflow(CusimSite site, double value, unsigned bits, bool is_signed);
void cusim_shift_overflow(CusimSite site, int count, unsigned bits);
/** A kernel starts with these, for each __restrict__ parameter and for two extern arrays. */
void cusim_note_restrict(uintptr_t pointer, const char *name);
void cusim_note_shared_arrays(const char *first, const char *second);
#ifdef __cplusplus
extern const bool cusim_is_profiling;
#endif
/** `signature` is the kernel's __PRETTY_FUNCTION__. */
void cusim_enter_kernel(const char *name, const char *signature, bool has_restrict);
void cusim_note_local_array(const volatile void *array, size_t bytes, const char *name);
/** `depth` is 1 for a function's outermost loops. `is_fixed` if its bounds are constants. */
void cusim_begin_round(unsigned depth, bool is_fixed);
void cusim_leave_loop(unsigned depth);

void cusim_plain_barrier(void);
unsigned cusim_barrier(bool vote);
uint64_t cusim_warp(CusimWarpOperation operation, unsigned mask, uint64_t value, unsigned source);
/** Waits for the tile of `size` threads, and replaces `value` by that of its thread `source`. */
void cusim_tile_exchange(unsigned size, void *value, size_t bytes, unsigned source);
void cusim_grid_barrier(void);
bool cusim_is_cooperative(void);
void cusim_atomic(const void *address, size_t bytes, CusimAtomicKind kind);
/** The thread is about to read what may be a flag. A spin loop with no known address passes 0. */
void cusim_poll(const void *address, size_t bytes);
unsigned cusim_active_lanes(void);
/** These mark kernels and loops, in a file whose lanes may need to run in lockstep. */
void cusim_enter_scope(void);
void cusim_begin_iteration(void);
void cusim_leave_scope(void);
void cusim_fence(bool is_block_scope);
void cusim_yield(void);
/** The thread waits for the previous kernel, or else lets the next one start. */
void cusim_grid_dependency(bool waits);
long long cusim_clock(void);
void cusim_trap(void) __attribute__((noreturn));
void *cusim_malloc(size_t bytes);
void cusim_free(void *start);
/** Never defined: cusimcc refuses the line of an array that calls it. */
int cusim_variable_length(void);
int cusim_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
