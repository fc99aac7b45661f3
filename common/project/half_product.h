/**
 * @file
 * The matrix product of projects 16 and 17: its arguments, its inputs and its check.
 */
#pragma once

#include "../project.h"
#include "halves.h"

/** The product of `a` and the transpose of `b`. All three matrices are row-major. */
struct Problem {
    const half *a; /**< m x k */
    const half *b; /**< n x k */
    half *out;     /**< m x n */
    size_t m;      /**< Any number. */
    size_t k;      /**< A multiple of 8. */
    size_t n;      /**< A multiple of 8. */
};

/** Returns what a size needs. */
static inline Cost cost_of_product(const size_t size[]) {
    double m = (double)size[0], k = (double)size[1], n = (double)size[2];
    double bytes = (m * k + n * k + m * n) * sizeof(half);
    Cost cost = {bytes + (m * k + n * k) * sizeof(float), bytes, m * k * n, 2 * m * k * n};
    return cost;
}

/** Exits unless every row of the three matrices starts at a multiple of 16 bytes. */
static inline void require_aligned_rows(const Project *project) {
    if (project->size[1] % 8 != 0 || project->size[2] % 8 != 0)
        exit_with_error(EXIT_USAGE,
                        "bad SIZE '%s': K and N must be multiples of 8, because the kernels move 8 "
                        "halves at a time",
                        format_shape(project->size).text);
}

/**
 * Returns whether `out` is the product, which is summed in float and rounded once to half.
 *
 * The rounding changes a value by at most 2^-11 of itself. Each of the k / 16 instructions may also
 * lose the last bit of a partial sum, which is below 2 sqrt(k) for inputs from -1 to 1.
 */
static inline bool is_half_product(const Problem *p) {
    const double k = (double)p->k, absolute = (k / 16 + 4) * 2 * sqrt(k) * FLT_EPSILON;
    float *a = floats_from(p->a, p->m * p->k), *b = floats_from(p->b, p->n * p->k);
    size_t step = sampling_step((double)p->m * (double)p->n * k), wrong = 0;
#pragma omp parallel for
    for (size_t i = 0; i < p->m * p->n; i++) {
        const float *row = &a[i / p->n * p->k], *col = &b[i % p->n * p->k];
        double got = __half2float(p->out[i]), exact = 0;
        if (random_bits(0, i) % step != 0 && isfinite(got)) continue;
#pragma omp simd reduction(+ : exact)
        for (size_t depth = 0; depth < p->k; depth++)
            exact += (double)row[depth] * col[depth];
        if (is_close(got, exact, absolute, HALF_ROUNDING)) continue;
#pragma omp critical
        if (wrong++ == 0)
            printf("out[%zu][%zu]: expected %g, got %g\n", i / p->n, i % p->n, exact, got);
    }
    free(a);
    free(b);
    return wrong == 0;
}

/** Makes the inputs, runs the project's versions on them, and returns the exit status. */
static inline int run_half_products(Project *project) {
    require_aligned_rows(project);
    choose_size(project);
    size_t m = project->size[0], k = project->size[1], n = project->size[2];
    print_sampling((double)m * (double)k * (double)n, "elements");

    half *a = random_halves(m * k, 1, seed_for(project->seed, "a")), *d_a = upload_halves(a, m * k);
    half *b = random_halves(n * k, 1, seed_for(project->seed, "b")), *d_b = upload_halves(b, n * k);
    half *out = ALLOCATE(half, m * n), *d_out;
    CUDA_CHECK(cudaMalloc(&d_out, m * n * sizeof(half)));

    Problem on_host = {a, b, out, m, k, n}, on_device = {d_a, d_b, d_out, m, k, n};
    register_input(project, "a", matrix_of(FLOAT16, a, m, k));
    register_input(project, "b", matrix_of(FLOAT16, b, n, k));
    register_output(project, matrix_of(FLOAT16, out, m, n), d_out);
    check_output_with(project, is_half_product, &on_host);
    int status = run_versions(project, &on_device);

    CUDA_CHECK(cudaFree(d_a));
    CUDA_CHECK(cudaFree(d_b));
    CUDA_CHECK(cudaFree(d_out));
    free(a);
    free(b);
    free(out);
    return status;
}
