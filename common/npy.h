/**
 * @file
 * Writing NumPy's `.npy` format, for `--save`.
 */
#pragma once

#include "save.h"
#include "vectors.h"

/** Starts a `.npy` file with up to 3 `sides` and a `type` such as `<f4`. False on failure. */
static inline bool write_npy_header(FILE *file, const char *type, const size_t shape[], int sides) {
    char lengths[64] = "", text[128];
    for (int k = 0, used = 0; k < sides; k++)
        used += snprintf(lengths + used, sizeof lengths - used, k ? ", %zu" : "%zu", shape[k]);
    snprintf(text, sizeof text, "{'descr': '%s', 'fortran_order': False, 'shape': (%s%s), }", type,
             lengths, sides == 1 ? "," : "");
    // The magic string, version 1.0, and the length of the padded text. Data starts at byte 128.
    const int text_bytes = 118;
    return fprintf(file, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, text_bytes, 0, text_bytes - 1, text) > 0;
}

/** Writes a Vectors as float32 of shape (3, n): a, b and then c. Returns false on failure. */
static inline bool write_npy(FILE *file, const void *vectors) {
    const Vectors *h = (const Vectors *)vectors;
    const size_t shape[] = {3, h->n};
    const float *rows[] = {h->a, h->b, h->c};
    bool ok = write_npy_header(file, "<f4", shape, 2);
    for (size_t row = 0; row < 3; row++) {
        for (size_t start = 0; ok && start < h->n; start += PROGRESS_STRIDE) {
            size_t count = min_size(PROGRESS_STRIDE, h->n - start);
            ok = fwrite(rows[row] + start, sizeof(float), count, file) == count;
            show_progress("saving", ok ? row * h->n + start + count : 3 * h->n, 3 * h->n);
        }
    }
    return ok;
}
