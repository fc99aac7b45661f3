// Asks CUDA several hundred questions and prints the answers, so that cusim's can be compared with
// a GPU's. With no arguments it runs every section; otherwise, those named.
#include "conformance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *name;
    void (*ask)(void);
} Section;

static const Section sections[] = {
    {"error-names", ask_error_names},
    {"refused-launches", ask_refused_launches},
    {"refused-allocations", ask_refused_allocations},
    {"refused-copies", ask_refused_copies},
    {"small-overrun", ask_small_overrun},
    {"far-write", ask_far_write},
    {"heap-write", ask_heap_write},
    {"misaligned-load", ask_misaligned_load},
    {"failed-assert", ask_failed_assert},
    {"device", ask_device},
    {"copies", ask_copies},
    {"host-memory", ask_host_memory},
    {"symbols", ask_symbols},
    {"streams", ask_streams},
    {"events", ask_events},
    {"graphs", ask_graphs},
    {"capture", ask_capture},
    {"pools", ask_pools},
    {"volumes", ask_volumes},
    {"blocks", ask_blocks},
    {"warps", ask_warps},
    {"atomics", ask_atomics},
    {"arithmetic", ask_arithmetic},
    {"overflow", ask_overflow},
    {"intrinsics", ask_intrinsics},
    {"half", ask_half},
    {"groups", ask_groups},
    {"kernel-limits", ask_kernel_limits},
    {"kernel-library", ask_kernel_library},
    {"raised-heap", ask_raised_heap},
    {"occupancy", ask_occupancy},
};
enum { SECTION_COUNT = sizeof sections / sizeof sections[0], MAX_SHOWN_INTS = 64 };

void show_status(const char *question, cudaError_t status) {
    printf("%s = %s\n", question, cudaGetErrorName(status));
}

void show_number(const char *question, long long value) {
    printf("%s = %lld\n", question, value);
}

void show_ints(const char *question, const int *values, int count) {
    printf("%s =", question);
    for (int i = 0; i < count; i++)
        printf(" %d", values[i]);
    printf("\n");
}

void show_device_ints(const char *question, const int *d_values, int count) {
    int values[MAX_SHOWN_INTS];
    MUST(cudaMemcpy(values, d_values, count * sizeof(int), cudaMemcpyDeviceToHost));
    show_ints(question, values, count);
}

void must_succeed(const char *call, cudaError_t status) {
    if (status == cudaSuccess) return;
    printf("unexpected failure of %s = %s\n", call, cudaGetErrorName(status));
    exit(1);
}

int *device_zeros(size_t count) {
    int *d_values = NULL;
    MUST(cudaMalloc(&d_values, count * sizeof(int)));
    MUST(cudaMemset(d_values, 0, count * sizeof(int)));
    MUST(cudaDeviceSynchronize());
    return d_values;
}

// A sticky error spoils its process for good, so each section gets a new one. That works only
// because the parent never calls CUDA.
static bool run_section(const Section *section) {
    printf("[%s]\n", section->name);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        section->ask();
        exit(0);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static const Section *find_section(const char *name) {
    for (int i = 0; i < SECTION_COUNT; i++)
        if (strcmp(sections[i].name, name) == 0) return &sections[i];
    fprintf(stderr, "conformance: there is no section called '%s'\n", name);
    exit(2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    int count = argc > 1 ? argc - 1 : SECTION_COUNT;
    int failures = 0;
    for (int i = 0; i < count; i++)
        failures += !run_section(argc > 1 ? find_section(argv[i + 1]) : &sections[i]);
    return failures > 0;
}
