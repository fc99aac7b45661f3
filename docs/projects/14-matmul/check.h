// Checking every element of a product exactly, at far less than the cost of computing it.
#pragma once
#include "problem.h"

#define EXACT_LIMIT (1 << 24) // a float holds every whole number up to this one

// Fills an array with whole numbers so small that no sum of k products passes EXACT_LIMIT. Nothing
// is then rounded, in any order of addition, and the tolerance is 0. None of them is 0, so a lost
// term always shows. (For a larger k they are 1 and -1, whose sums stay near the root of k.)
static void fill_whole_numbers(float *values, size_t count, size_t k, uint64_t seed) {
    float largest = (float)fmax(1, floor(sqrt(EXACT_LIMIT / (double)k)));
#pragma omp parallel for
    for (size_t i = 0; i < count; i++) {
        float whole = floorf(random_float(seed, i) * 2 * largest) - largest;
        values[i] = whole < 0 ? whole : whole + 1;
    }
}

// The sum of a row of whole numbers, each times a random weight that is not 0. It may wrap around.
static uint64_t checksum(const float *row, size_t length) {
    uint64_t sum = 0;
    for (size_t col = 0; col < length; col++) {
        uint64_t weight = 1 + (uint64_t)(random_float(1, col) * EXACT_LIMIT);
        sum += (int64_t)row[col] * weight;
    }
    return sum;
}

// Freivalds' test. A row of the product is a sum of b's rows, each times an element of a. So its
// checksum is the same sum of their checksums, and we know it without computing the row.
static bool row_is_right(const Problem *p, const uint64_t *b_checksums, size_t row) {
    const float *factors = p->a + row * p->k, *got = p->out + row * p->n;
    for (size_t col = 0; col < p->n; col++)
        if (!(fabsf(got[col]) <= EXACT_LIMIT && got[col] == floorf(got[col]))) return false;

    uint64_t expected = 0;
    for (size_t i = 0; i < p->k; i++)
        expected += (int64_t)factors[i] * b_checksums[i];
    return checksum(got, p->n) == expected;
}

// Computes one row the slow way, up to its first wrong element.
static void print_first_wrong(const Problem *p, size_t row) {
    for (size_t col = 0; col < p->n; col++) {
        float expected = 0, got = p->out[row * p->n + col];
        for (size_t i = 0; i < p->k; i++)
            expected += p->a[row * p->k + i] * p->b[i * p->n + col];
        if (got == expected) continue;
        printf("first wrong element = out[%zu][%zu]: expected %.10g, got %.10g%s\n", row, col,
               expected, got, isnan(got) ? " (never written?)" : "");
        return;
    }
}

// Returns whether out = a b. The three matrices are in host memory.
static bool is_product(const Problem *p) {
    uint64_t *b_checksums = ALLOCATE(uint64_t, p->k);
#pragma omp parallel for
    for (size_t row = 0; row < p->k; row++)
        b_checksums[row] = checksum(p->b + row * p->n, p->n);

    size_t wrong = 0, first = p->m;
#pragma omp parallel for reduction(+ : wrong) reduction(min : first)
    for (size_t row = 0; row < p->m; row++) {
        if (row_is_right(p, b_checksums, row)) continue;
        wrong++;
        if (row < first) first = row;
    }
    free(b_checksums);
    if (wrong == 0) return true;

    printf("wrong rows = %zu of %zu\n", wrong, p->m);
    print_first_wrong(p, first);
    return false;
}
