#include "coverage.h"
#include "traffic.h"

void queue_lengths(float *x, float *y, float *lengths, size_t n, cudaStream_t left,
                   cudaStream_t right);

typedef struct {
    size_t n;
    float *x, *y, *d_x, *d_y, *d_lengths, *want;
    cudaStream_t streams[2];
    cudaEvent_t before[2]; /**< In each stream, just before the student's work. */
} Trial;

// With `arrays_in_use`, the caller has a download of each array under way, in that array's stream.
static Trial start_trial(bool arrays_in_use) {
    Trial trial = {};
    size_t n = trial.n = harness_prime_between(3000, 9000), bytes = n * sizeof(float);
    trial.x = harness_floats(n, HARNESS_PAGEABLE);
    trial.y = harness_floats(n, HARNESS_PAGEABLE);
    trial.d_x = (float *)harness_upload(trial.x, bytes);
    trial.d_y = (float *)harness_upload(trial.y, bytes);
    trial.want = harness_output(n, HARNESS_PAGEABLE);
    trial.d_lengths = (float *)harness_upload(trial.want, bytes);
    for (size_t i = 0; i < n; i++)
        trial.want[i] = hypotf(trial.x[i], trial.y[i]);
    for (int s = 0; s < 2; s++) {
        cudaStreamCreateWithFlags(&trial.streams[s], cudaStreamNonBlocking);
        if (arrays_in_use)
            cudaMemcpyAsync(harness_alloc(bytes, HARNESS_PINNED), s == 0 ? trial.d_x : trial.d_y,
                            bytes, cudaMemcpyDeviceToHost, trial.streams[s]);
        cudaEventCreate(&trial.before[s]);
        cudaEventRecord(trial.before[s], trial.streams[s]);
    }
    harness_case("n = %zu", n);
    queue_lengths(trial.d_x, trial.d_y, trial.d_lengths, n, trial.streams[0], trial.streams[1]);
    return trial;
}

static void expect_lengths(const Trial *trial) {
    size_t bytes = trial->n * sizeof(float);
    float *got = harness_output(trial->n, HARNESS_PAGEABLE);
    cudaMemcpyAsync(got, trial->d_lengths, bytes, cudaMemcpyDeviceToHost, trial->streams[0]);
    cudaStreamSynchronize(trial->streams[0]);
    expect_floats("lengths", got, trial->want, trial->n, 1e-6F);
    expect_kernel_traffic(4 * bytes, 3 * bytes);
}

static void expect_squared(const char *name, const float *d_values, float *values, size_t n) {
    for (size_t i = 0; i < n; i++)
        values[i] *= values[i];
    expect_floats(name, (float *)harness_download(d_values, n * sizeof(float)), values, n, 1e-6F);
}

// Every stream is the default one here: only the grids matter.
static void queue_zeros(size_t n) {
    float *d_arrays;
    cudaMalloc(&d_arrays, 3 * n * sizeof(float));
    cudaMemset(d_arrays, 0, 2 * n * sizeof(float));
    queue_lengths(d_arrays, d_arrays + n, d_arrays + 2 * n, n, 0, 0);
}

static void check_lengths(void) {
    Trial trial = start_trial(false);
    expect_lengths(&trial);
    expect_squared("x", trial.d_x, trial.x, trial.n);
    expect_squared("y", trial.d_y, trial.y, trial.n);

    size_t n = 4 * harness_between(700000, 800000);
    harness_case("n = %zu", n);
    expect_grid_covers(queue_zeros, n, 7 * n * sizeof(float));
}

#ifdef __CUSIM__
// Where the first launch that writes anything in that stream is in the trace, or SIZE_MAX.
static size_t first_work_in(int stream) {
    for (size_t i = 0, launch = 0; i < cusim_trace_count(); i++)
        if (cusim_trace_operation(i).kind == CUSIM_KERNEL &&
            harness_launch_stored_bytes(launch++) >= 32 * sizeof(float) &&
            cusim_trace_operation(i).stream == stream)
            return i;
    return SIZE_MAX;
}
#endif

static void check_overlap(void) {
    Trial trial = start_trial(false);
    expect_lengths(&trial);
#ifdef __CUSIM__
    size_t left = first_work_in(1), right = first_work_in(2);
    if (max(left, right) == SIZE_MAX || cusim_trace_ordered(min(left, right), max(left, right)))
        harness_fail("each kernel waits for the one before it, or is not in the caller's streams. "
                     "Square x in left and y in right; only the root should wait for both.");
#endif
    harness_advise("stream-race", "Usual cause: x and y are in each other's stream.");
    trial = start_trial(true);
    expect_lengths(&trial);
}

// On the simulator an event is unfinished until the host has waited for it.
static void check_no_wait(void) {
    Trial trial = start_trial(false);
#ifdef __CUSIM__
    if (cudaEventQuery(trial.before[0]) == cudaSuccess ||
        cudaEventQuery(trial.before[1]) == cudaSuccess)
        harness_fail(
            "the host waited inside your function. Let one stream wait for the other, with "
            "cudaStreamWaitEvent.");
#endif
    expect_lengths(&trial);
}

const HarnessCheck harness_checks[] = {{"lengths", check_lengths},
                                       {"overlap", check_overlap},
                                       {"no-wait", check_no_wait},
                                       {NULL, NULL}};
