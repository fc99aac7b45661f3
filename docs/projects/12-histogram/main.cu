// Project 12: four ways to count how often each byte occurs. Fewer and fewer threads share a
// counter.
#include "project.h"

#include "1-global.cuh"
#include "2-private.cuh"
#include "3-wide.cuh"
#include "4-columns.cuh"

// What every version must compute. Nothing is rounded, so they must match it exactly.
static void count_on_cpu(const unsigned char *in, Tally *totals, size_t count) {
    memset(totals, 0, BINS * sizeof(Tally));
#pragma omp parallel for reduction(+ : totals[:BINS])
    for (size_t i = 0; i < count; i++)
        totals[in[i]]++;
}

// Prints the five bytes that occur most often.
static void print_most_common(const Tally *totals, size_t count) {
    bool is_shown[BINS] = {false};
    for (int rank = 1; rank <= 5; rank++) {
        int top = -1;
        for (int bin = 0; bin < BINS; bin++)
            if (!is_shown[bin] && (top < 0 || totals[bin] > totals[top])) top = bin;
        if (totals[top] == 0) return;
        is_shown[top] = true;
        printf("most common byte %d = 0x%02x '%c', %llu times (%.1f%%)\n", rank, top,
               top >= ' ' && top <= '~' ? top : '?', totals[top], 100.0 * totals[top] / count);
    }
}

// What a size needs. A size that is too large is refused before anything is allocated.
static Cost cost_of(const size_t size[]) {
    double bytes = (double)size[0];
    Cost cost = {.host_bytes = bytes, .device_bytes = bytes + BINS * sizeof(Tally), .work = bytes};
    return cost;
}

static Project project = {
    .summary = "Counts how often each of the 256 bytes occurs, in four ways.",
    .size_name = "COUNT",
    .gpu_size = {GIGA},
    .simulator_size = {512 * KILO},
    .options =
        {
            {"--in", "FILE", "count the bytes of this file, in place of random ones"},
            {"--equal", "", "make all the bytes equal"},
        },
    .versions =
        {
            {"global", launch_global, {THREADS}},
            {"private", launch_private, {BYTES_PER_BLOCK}},
            {"wide", launch_wide, {BYTES_PER_BLOCK}},
            {"columns",
             launch_columns,
             {BYTES_PER_BLOCK},
             "the bank conflicts of atomics, which this version also removes"},
        },
    .cost = cost_of,
    .work_unit = "bytes",
    .counts = LOAD_REQUESTS | GLOBAL_ATOMICS | SHARED_ATOMICS | ATOMIC_COLLISIONS,
};

int main(int argc, char **argv) {
    parse_command_line(&project, argc, argv);
    const char *path = option_value(&project, "--in");
    bool all_equal = option_value(&project, "--equal") != NULL;
    if (path && all_equal) exit_with_error(EXIT_USAGE, "--in and --equal both choose the bytes");
    if (path) use_size_of_file(&project, path, file_bytes(path), 0);
    choose_size(&project);
    size_t count = project.size[0];

    // Make the input, and compute the right answer on the CPU.
    unsigned char *in = ALLOCATE(unsigned char, count);
    if (path)
        read_input_file(path, in, count);
    else if (all_equal)
        memset(in, (unsigned char)('a' + project.seed), count);
    else
        fill_random_bytes(in, count, seed_for(project.seed, "in"));
    static Tally out[BINS], expected[BINS]; // static, since `project` keeps their addresses
    count_on_cpu(in, expected, count);
    if (path) print_most_common(expected, count);

    unsigned char *d_in;
    Tally *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, count));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof out));
    CUDA_CHECK(cudaMemcpy(d_in, in, count, cudaMemcpyHostToDevice));

    // Run each version, copy d_out to out, and compare that with the CPU's answer.
    register_input(&project, "in", vector_of(UINT8, in, count));
    register_output(&project, vector_of(UINT64, out, BINS), d_out);
    expect_output(&project, UINT64, expected);
    Problem problem = {d_in, count, d_out};
    int status = run_versions(&project, &problem);

    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    free(in);
    return status;
}
