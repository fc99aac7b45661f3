// Asks CUDA several hundred questions and prints the answers, so that cusim's can be compared with
// a GPU's. With no arguments it runs every section; otherwise, those named.
#include "conformance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SHOWN_INTS = 64 };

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
    for (int i = 0; sections[i].name; i++)
        if (strcmp(sections[i].name, name) == 0) return &sections[i];
    fprintf(stderr, "conformance: there is no section called '%s'\n", name);
    exit(2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    int failures = 0;
    for (int i = 0; argc > 1 ? i + 1 < argc : sections[i].name != NULL; i++)
        failures += !run_section(argc > 1 ? find_section(argv[i + 1]) : &sections[i]);
    return failures > 0;
}
