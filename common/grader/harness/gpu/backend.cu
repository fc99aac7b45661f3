// The back end for a real GPU. Only values can be checked there, so most functions do nothing.
#include "../counts.h"
#include "../overlap.h"
#include "../runtime/runtime.h"
#include "../traffic.h"

void harness_backend_start(void) {
    int devices = 0;
    cudaError_t status = cudaGetDeviceCount(&devices);
    if (status != cudaSuccess)
        harness_fail("no GPU can be used (%s). `make doctor` says why.", cudaGetErrorName(status));
}

// clang-format off
void harness_run_unchecked(HarnessRun *run, size_t n) { run(n); }
size_t harness_size_for_many_blocks(HarnessRun *, size_t largest) { return largest; }
size_t harness_size_for_long_loops(HarnessRun *, size_t largest) { return largest; }
size_t harness_live_allocations(void) { return 0; }
const char *harness_backend_begin_case(void) { return ""; }
int harness_backend_launch_line(void) { return 0; }
void harness_backend_judge_check(void) {}
void harness_backend_finish(void) {}
void harness_end_dry_run(void) {}
void harness_reverse_order(void) {}
void harness_begin_counting(void) {}
void harness_begin_probe(const float *, const double *, size_t) {}
void harness_watch_arrays(const void *, size_t, const void *, size_t) {}
void harness_stop_watching(void) {}
void expect_chunks_cover(void (*)(void *, size_t), int) {}
void expect_coalesced(size_t, double) {}
void expect_computed_on_device(void) {}
void expect_count_at_most(Count, double, size_t, const char *) {}
void expect_grid_covers(HarnessRun *, size_t, size_t) {}
void expect_kernel_traffic(size_t, size_t) {}
void expect_kernels_did_the_work(void) {}
void expect_link_bytes(size_t, const char *) {}
void expect_no_helper(const char *, const char *) {}
void expect_pipeline(size_t) {}
void expect_threads(size_t) {}
// clang-format on

void expect_tensor_cores(size_t, size_t) {
}
