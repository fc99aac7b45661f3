/**
 * @file cusim.h
 * @brief Asks the CPU simulator what a program did. Include it only where `__CUSIM__` is defined.
 *
 * Everything here links in both modes. What is marked "checks only" does nothing, or stays zero,
 * in a program built with `--fast`.
 */
#ifndef CUSIM_H
#define CUSIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/** How a program ends when the simulator stops it. The first error stops the program. */
enum {
    CUSIM_EXIT_FINDING = 66,    /**< The checker found a bug. */
    CUSIM_EXIT_UNSUPPORTED = 69 /**< Too large to check, endless, or beyond the simulator. */
};

/** @name The trace of queued work */
/** @{ */

/** What a queued operation does. */
typedef enum {
    CUSIM_UPLOAD,       /**< A copy from host to device. */
    CUSIM_DOWNLOAD,     /**< A copy from device to host. */
    CUSIM_KERNEL,       /**< A launch that was accepted. */
    CUSIM_DEVICE_COPY,  /**< A copy from device to device. */
    CUSIM_MEMSET,       /**< One of the `cudaMemset` calls. */
    CUSIM_HOST_COPY,    /**< A `cudaMemcpy` from host to host. */
    CUSIM_HOST_FUNCTION /**< A stream callback. */
} CusimOperationKind;

/** One piece of queued work. */
typedef struct {
    CusimOperationKind kind; /**< What it does. */
    int stream;              /**< 0 is the default stream; others count from 1 as created. */
    size_t bytes;            /**< Bytes copied or set; 0 for a kernel. */
    bool pageable;           /**< A copy whose host side is not pinned. */
    const void *source;      /**< Where a copy reads. */
    const void *destination; /**< Where a copy or a memset writes. */
    unsigned grid[3];        /**< A kernel's blocks along x, y and z. */
    unsigned block[3];       /**< A kernel's threads per block along x, y and z. */
    size_t shared_bytes;     /**< A kernel's dynamic shared memory. */
    const char *name;        /**< The kernel as written at the launch, or the CUDA function. */
    const char *file;        /**< The source file that queued it. */
    int line;                /**< The line that queued it. */
} CusimOperation;

/** Forgets any earlier trace and records from here on. */
void cusim_trace_begin(void);

/** Stops recording. The trace stays readable. */
void cusim_trace_end(void);

/** The number of operations recorded. */
size_t cusim_trace_count(void);

/** The operation at @p index, in the order of queueing. All zero past the end. */
CusimOperation cusim_trace_operation(size_t index);

/** Whether CUDA's rules (streams, events, host waits) make @p later wait for @p earlier. */
bool cusim_trace_ordered(size_t earlier, size_t later);

/** @} */
/** @name Memory */
/** @{ */

/** What the program holds. */
typedef struct {
    size_t device_allocations; /**< Live allocations of device and managed memory. */
    size_t device_bytes;       /**< Their size. */
    size_t peak_device_bytes;  /**< The most held at once since cusim_trace_begin(). */
    size_t pinned_allocations; /**< Live pinned allocations and registrations. */
    size_t pinned_bytes;       /**< Their size. */
    size_t peak_pinned_bytes;  /**< The most held at once since cusim_trace_begin(). */
    size_t streams;            /**< Streams created and not destroyed. */
    size_t events;             /**< Events created and not destroyed. */
} CusimUsage;

/** What the program holds now. */
CusimUsage cusim_usage(void);

/** Sets the size of the simulated card, as `CUSIM_MEMORY` does. Live allocations count. */
void cusim_set_capacity(size_t bytes);

/**
 * Allocates an array of any size that reads as zero and takes memory only where it is written.
 * Host and kernels may both use it, it does not count against the capacity, and `cudaFree` frees
 * it. Returns NULL where the address space is too small.
 */
void *cusim_malloc_sparse(size_t bytes);

/**
 * Makes later launches run only the listed blocks, numbered x + gridDim.x * (y + gridDim.y * z).
 * They start in the order of the list, which must outlive those launches. Numbers past the grid
 * are ignored. NULL runs every block again.
 */
void cusim_run_only_blocks(const size_t *blocks, size_t count);

/** Makes later launches start their blocks from the last to the first, as CUDA allows. */
void cusim_reverse_blocks(bool reversed);

/** Later copies and memsets with rows of more than `bytes` are checked and counted, but not made.
 */
void cusim_skip_copies_over(size_t bytes);

/** Checks only: this warp runs first when a block starts and after each barrier, as it may on a
 * GPU. */
void cusim_run_warp_first(unsigned warp);

/** @} */
/** @name Counters */
/** @{ */

/** What kernels have done since the program started. All zero without the checks. */
typedef struct {
    size_t kernel_loads;       /**< Loads from global memory. */
    size_t kernel_stores;      /**< Stores to global memory. */
    size_t kernel_load_bytes;  /**< The bytes of those loads. */
    size_t kernel_store_bytes; /**< The bytes of those stores. */
    size_t atomics;            /**< Atomic operations. */
} CusimCounters;

/** The counters now. */
CusimCounters cusim_counters(void);

/** Calls @p after when a copy or a memset has moved its bytes. Its name and line are not set. */
void cusim_on_copy(void (*after)(const CusimOperation *copy));

/** Calls @p before and @p after around each launch that runs. Either may be NULL. */
void cusim_on_kernel(void (*before)(void), void (*after)(void));

/** How one launch shared out its loads, stores and atomics on global memory. */
typedef struct {
    size_t accesses;         /**< All of them. */
    size_t bytes;            /**< Their bytes. */
    size_t blocks;           /**< The blocks that ran. */
    size_t barriers;         /**< Barriers passed, one per block. */
    size_t by_busy_threads;  /**< Made by threads with over 1/16 each, rounded down to 2^k. */
    size_t by_busiest_block; /**< Made by the block that made most. */
    size_t by_thin_blocks;   /**< In blocks where under 8 threads made any, or one made over 2/3. */
    size_t longest_turn;     /**< The most that a thread made without waiting for another. */
    size_t stored_bytes;     /**< Stores in a row to one address count once. */
    size_t output_bytes;     /**< The size of the allocations that were stored to. */
    size_t largest_array_bytes; /**< The size of the largest allocation that was used. */
} CusimSpread;

/** Checks only: counts a #CusimSpread for each launch from here on. */
void cusim_watch_spread(void);

/** That of the latest launch. */
CusimSpread cusim_last_spread(void);

/** @} */
/** @name The profiler */
/** @{ */

/**
 * What a GPU's counters would count. A request is one load, store or atomic by one warp. Sectors
 * are the 32-byte pieces of global memory that it touches, and wavefronts the passes that shared
 * memory needs for it. docs/profiler.md has the rules.
 */
typedef struct {
    size_t global_load_requests;          /**< Loads from global memory. */
    size_t global_load_sectors;           /**< Their sectors. */
    size_t global_store_requests;         /**< Stores to global memory. */
    size_t global_store_sectors;          /**< Their sectors. */
    size_t shared_load_requests;          /**< Loads from shared memory. */
    size_t shared_load_wavefronts;        /**< Their wavefronts. */
    size_t shared_store_requests;         /**< Stores to shared memory. */
    size_t shared_store_wavefronts;       /**< Their wavefronts. */
    size_t least_global_load_sectors;     /**< If each request's bytes lay side by side. */
    size_t least_global_store_sectors;    /**< The same for stores. */
    size_t least_shared_load_wavefronts;  /**< If there were no bank conflicts. */
    size_t least_shared_store_wavefronts; /**< The same for stores. */
    size_t global_atomics;                /**< Atomics on global memory, one per thread and call. */
    size_t shared_atomics;                /**< The same on shared memory. */
    size_t atomic_collisions; /**< Those whose address an earlier lane of their request has too. */
    size_t barriers;          /**< Barriers passed, one per block. */
    size_t requests;          /**< Of all kinds, atomics too. */
    size_t active_lanes;      /**< In those requests: 32 times as many, where no lane is idle. */
    size_t matrix_instructions;  /**< `mma.sync` and `wgmma`, one per warp. wmma is made of them. */
    size_t matrix_multiply_adds; /**< Their multiply-adds. */
    size_t bulk_copy_sectors;    /**< The sectors of global memory that TMA reads or writes. */
    size_t global_load_bytes;    /**< What the lanes load, and TMA too. */
    size_t global_store_bytes;   /**< What they store. */
    size_t
        distinct_load_sectors; /**< Sectors that are loaded for the first time in their launch. */
    size_t distinct_store_sectors; /**< The same for stores. */
    size_t local_array_accesses; /**< Uses of a local array that is too large for the registers. */
    size_t launches;             /**< Launches that ran. Zero for a line. */
} CusimCounts;

/** The counts of one source line in one kernel. The strings last as long as the program. */
typedef struct {
    const char *kernel; /**< Its bare name. */
    const char *file;   /**< The source file. */
    int line;           /**< The line in that file. */
    CusimCounts counts; /**< Summed over the launches. */
} CusimLineCounts;

/** Checks only: forgets the earlier counts, and counts the launches from here on. */
void cusim_profile_begin(void);

/** Stops counting. The counts stay readable. */
void cusim_profile_end(void);

/** The totals since cusim_profile_begin(). */
CusimCounts cusim_profile_counts(void);

/** The same by kernel and line, from @p index 0 on. Past the end, `kernel` is NULL. */
CusimLineCounts cusim_profile_line(size_t index);

/** The same as `CUSIM_PROFILE=1` would print it. The text lasts until the next call. */
const char *cusim_profile_report(void);

/** @} */
/** @name Findings */
/** @{ */

/** One report of the checker. The strings last only while the handler runs. */
typedef struct {
    const char *kind; /**< As printed, such as "out-of-bounds" or "leak". */
    bool is_error;    /**< False for a warning. */
    const char *file; /**< Where it happened. */
    int line;         /**< The line in that file. */
    const char *text; /**< The whole report as printed, notes included. */
} CusimFinding;

/**
 * Calls @p handler after each report is printed. After an error the program then ends with
 * #CUSIM_EXIT_FINDING or #CUSIM_EXIT_UNSUPPORTED, without running `atexit` functions.
 */
void cusim_on_finding(void (*handler)(const CusimFinding *finding));

/** Checks only: looks now for what otherwise waits for exit, `unchecked-launch` and `leak`. */
void cusim_check_now(void);

/** Checks only: warns of a `leak` for the streams and events that have not been destroyed. */
void cusim_check_handles(void);

/** Checks only: tells @p handler of each launch that CUDA refuses, with its shape and why. */
void cusim_on_refusal(void (*handler)(const char *text));

/** Stops checking and counting memory accesses, so that large launches run faster. It is final. */
void cusim_stop_checking(void);

/** How strictly the race checker asks for `__threadfence` between data and the flag for it. */
typedef enum {
    /** The default. `atomicExch` and `atomicCAS` count as fences, and volatile data needs none. */
    CUSIM_FENCES_LENIENT,
    /** No atomic counts as a fence between blocks. */
    CUSIM_FENCES_FOR_PLAIN_DATA,
    /** A volatile word of up to four bytes needs a fence too, if a flag or a counter follows it. */
    CUSIM_FENCES_FOR_VOLATILE_DATA
} CusimFenceRule;

/** Checks only: sets the rule for later launches. */
void cusim_require_fences(CusimFenceRule rule);

/** The source file of the program's code at this address. */
const char *cusim_file_of(const void *code);

/** @} */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
