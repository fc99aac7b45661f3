/**
 * @file
 * The library for writing an exercise's checks. The file with those checks is its harness.
 *
 * A harness declares the student's function and lists named checks. Each check runs in its own
 * process, and passes by returning. The points are in `exercise.ini`, where a submission cannot
 * change them. The library itself handles the checker's findings, crashes, early exits, and leaks
 * of memory, streams and events.
 *
 * Every check also tests how the answer distributes its work, unless it calls harness_allow():
 *
 * | the check fails if | smallest input that is judged |
 * |---|---|
 * | one thread, or a few, do most of the work | 256 elements |
 * | threads repeat each other's work, or one reads half of the data | 256 elements |
 * | fewer than 8 threads do the work of each block | 256 elements |
 * | one block does about half of a launch's work, or more | 50,000 elements |
 * | the answer calls the ready-made pipeline of common.h | any |
 *
 * Work means accesses to global memory. The input's size is that of the check's largest array.
 * Launches that break a rule count only if together they move at least half as many bytes as that
 * array has, so a small serial step is allowed. A check fails only if every case that is large
 * enough breaks the rule, so one awkward shape is allowed. expect_threads() judges a single case.
 *
 * The same harness builds with nvcc. On a real GPU it checks only the values.
 */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One named check. The name is that of a `[check NAME]` section in `exercise.ini`. */
typedef struct {
    const char *name;
    void (*run)(void);
} HarnessCheck;

/** Defined by each harness, and ended by `{NULL, NULL}`. */
extern const HarnessCheck harness_checks[];

/** @name Verdicts
 * @{ */

/** Starts a test case, such as "n = 1000". This text is shown before the reason of a failure. */
__attribute__((format(printf, 1, 2))) void harness_case(const char *format, ...);

/** Ends the check as failed. The text should tell a student what went wrong. */
__attribute__((noreturn, format(printf, 1, 2))) void harness_fail(const char *format, ...);

/** Like harness_fail(), but points at `line` of the student's file. */
__attribute__((noreturn, format(printf, 2, 3))) void harness_fail_at(int line, const char *format,
                                                                     ...);

/** Like harness_fail(), but the whole exercise scores zero, because the answer avoids the task. */
__attribute__((noreturn, format(printf, 1, 2))) void harness_reject(const char *format, ...);

/** @}
 * @name Rules. Each call holds for the rest of the check.
 * @{ */

/** What harness_allow() can allow. Combine several with `|`. */
enum {
    HARNESS_ANY_SPREAD = 1,  /**< Only expect_threads() judges the distribution of work. */
    HARNESS_THIN_BLOCKS = 2, /**< One thread may do all the work of its block. */
    HARNESS_ONE_BLOCK = 4,   /**< One block may do all the work. */
    HARNESS_PIPELINE = 8     /**< The answer may call the pipeline of common.h. */
};

/** Turns off rules that do not fit the task, or that another check already scores. */
void harness_allow(unsigned what);

/** Makes a warning of the checker, such as "untimed-work", fail the check. One kind at a time. */
void harness_forbid_warning(const char *kind);

/** For a task that must return errors: tells a student who calls `exit` to return instead. */
void harness_forbid_exit(void);

/** Replaces the checker's usual advice on a finding, such as "data-race". One kind at a time. */
void harness_advise(const char *kind, const char *advice);

/**
 * Lets later cases rely only on the ordering that CUDA guarantees. Blocks start from the last to
 * the first, warp 1 runs before warp 0, and `atomicExch` does not replace `__threadfence`. Run one
 * case in the usual order first, so that an ordinary bug is not blamed on the order.
 */
void harness_reverse_order(void);

/** @}
 * @name Sizes and data, which follow the seed. Arrays live until the check ends.
 * @{ */

/** The next 64 random bits. */
uint64_t harness_random(void);

/** A number from `low` to `high`, both included. */
size_t harness_between(size_t low, size_t high);

/** A prime of about `low` to `high`, so that no block, vector or chunk size divides it. */
size_t harness_prime_between(size_t low, size_t high);

/** Where a host array lives. */
typedef enum { HARNESS_PAGEABLE, HARNESS_PINNED } HarnessMemory;

/** Uninitialized host memory. */
void *harness_alloc(size_t bytes, HarnessMemory memory);

/** Floats in [1, 2). The product of any two needs rounding. */
float *harness_floats(size_t count, HarnessMemory memory);

/** Floats in [0.25, 0.5). The sum of one of these and one of harness_floats() needs rounding. */
float *harness_small_floats(size_t count, HarnessMemory memory);

/**
 * Floats of either sign, with a magnitude in [1, 2). One in 16 is instead a special value: 0, 1,
 * -1, `largest`, `-largest` or `1 / largest`.
 */
float *harness_signed_floats(size_t count, float largest, HarnessMemory memory);

/** An array of `count` copies of the `bytes` at `element`. It is fast enough for millions. */
void *harness_repeat(const void *element, size_t bytes, size_t count);

/** An output array, filled with a NaN that expect_floats() reports as "never written". */
float *harness_output(size_t count, HarnessMemory memory);

/** A device copy of `bytes` at `host`, for exercises that work on device arrays. */
void *harness_upload(const void *host, size_t bytes);

/** Waits for the device, fails on any CUDA error, and returns a host copy of a device array. */
void *harness_download(const void *device, size_t bytes);

/** Makes the card seem to have only `bytes` free from now on, on a real GPU too. */
void harness_limit_device_memory(size_t bytes);

/** @}
 * @name Expectations. Each returns if it holds, and fails the check otherwise.
 * @{ */

/**
 * Every element of `got` matches `want` within a relative `tolerance`; 0 demands equality. A
 * failure names the first wrong element and the pattern, such as a missing tail.
 */
void expect_floats(const char *name, const float *got, const float *want, size_t count,
                   float tolerance);

/**
 * Like expect_floats(), but an element may differ by `absolute + relative * |want|`. Use it where
 * terms cancel, because a result near 0 can have a large relative error and still be right.
 */
void expect_floats_within(const char *name, const float *got, const float *want, size_t count,
                          float relative, float absolute);

/** Kernels moved at least this many bytes in this case. If they moved none, the score is zero. */
void expect_kernel_traffic(size_t loaded_bytes, size_t stored_bytes);

/** Some launch of this case had at least `count` threads, and the work was distributed well. */
void expect_threads(size_t count);

/** The answer does not call that function of common.h. `own_work` says what to do instead. */
void expect_no_helper(const char *name, const char *own_work);

/** Simulator only: the bytes stored by one launch of this case. Launches count from 0. */
size_t harness_launch_stored_bytes(size_t launch);

/**
 * Starts to find out whether the host or the device computes each element of `output`. The code up
 * to expect_computed_on_device() also runs in a forked process, where kernels round up and host
 * code rounds down. So the last bit of a result shows where it was computed.
 *
 * It suits sums and products of positive floats in which every element needs rounding.
 * @param output where the student's function, called next, leaves its result
 * @param exact  the unrounded results
 */
void harness_begin_probe(const float *output, const double *exact, size_t count);

/** Ends the probe. Fails if the host computed any element. If it computed most, the score is 0. */
void expect_computed_on_device(void);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
