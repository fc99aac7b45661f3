// The inputs of attention, and its check on the CPU.
#pragma once
#include "problem.h"

// Random elements from -3 to 3 give scores that differ by several units, so that a few keys decide
// each result. Element 0 adds over 100 to every score, which only a subtracted maximum survives.
// Element 1 makes every 64th query's scores rise over each 512 keys, so that it must rescale.
static half *random_queries_or_keys(size_t rows, size_t size, bool are_keys, uint64_t seed) {
    half *values = random_halves(rows * size, 3, seed);
    for (size_t row = 0; row < rows; row++) {
        values[row * size] = 36;
        values[row * size + 1] = are_keys ? row % 512 / 4.0f : row % 64 == 63 ? 4 : 0;
    }
    return values;
}

// One query's result, in double. `q` is that query, and it sees `keys` keys.
static void attend_on_cpu(double *mixed, const float *q, const float *k, const float *v,
                          size_t keys, int size) {
    double largest = -INFINITY, sum = 0;
    for (size_t key = 0; key < keys; key++) {
        double score = 0;
        for (int i = 0; i < size; i++)
            score += (double)q[i] * k[key * size + i] / sqrt(size);
        double rescale = exp(largest - fmax(largest, score));
        largest = fmax(largest, score);
        double weight = exp(score - largest);
        sum = sum * rescale + weight;
        for (int i = 0; i < size; i++)
            mixed[i] = mixed[i] * rescale + weight * v[key * size + i];
    }
    for (int i = 0; i < size; i++)
        mixed[i] /= sum;
}

// Each query sees half of the keys on average, and each key takes two rows of multiply-adds.
static double multiply_adds_of(double heads, double length, double size) {
    return heads * length * (length + 1) * size;
}

// The weights add up to 1, and no value is above 1. So rounding the weights to half changes a
// result by about HALF_ROUNDING. The float scores get as much again, and the result is rounded once
// more.
static bool is_attention(const Problem *p) {
    size_t rows = (size_t)p->heads * p->length, count = rows * p->size, wrong = 0;
    float *q = floats_from(p->q, count), *k = floats_from(p->k, count),
          *v = floats_from(p->v, count);
    size_t step = sampling_step(multiply_adds_of(p->heads, p->length, p->size));
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t row = 0; row < rows; row++) {
        size_t query = row % p->length, head_start = (row - query) * p->size;
        bool is_computed = random_bits(0, row) % step == 0;
        double mixed[128] = {};
        if (is_computed)
            attend_on_cpu(mixed, &q[row * p->size], &k[head_start], &v[head_start], query + 1,
                          p->size);
        for (int i = 0; i < p->size; i++) {
            double got = __half2float(p->out[row * p->size + i]);
            if (is_computed ? is_close(got, mixed[i], 2 * HALF_ROUNDING, HALF_ROUNDING)
                            : isfinite(got))
                continue;
#pragma omp critical
            if (wrong++ == 0)
                printf("out[%zu][%zu][%d] is wrong: %g\n", row / p->length, query, i, got);
        }
    }
    free(q);
    free(k);
    free(v);
    return wrong == 0;
}
