/**
 * @file
 * Host arrays of any element type: allocating them, comparing them and writing them as `.npy`.
 */
#pragma once

#include "../npy.h"
#include "bits16.h"
#include "shape.h"

/** Allocates `count` elements of `type` in host memory, or exits. Release them with `free`. */
#define ALLOCATE(type, count)                                                                      \
    ((type *)allocate_floats(divide_rounding_up((count) * sizeof(type), sizeof(float))))

/** The type of an array's elements. The names are NumPy's, and FLOAT16 is CUDA's `half`. */
typedef enum { FLOAT16, FLOAT32, UINT8, UINT32, UINT64 } ElementType;

/** Describes an array in host memory, in row-major order. It does not own the memory. */
typedef struct {
    const char *name;        /**< `in` is saved as `in.npy`. */
    ElementType type;        /**< The type of each element. */
    void *data;              /**< The first element. */
    size_t shape[MAX_SIDES]; /**< The length of each side. Unused sides are 0. */
} Array;

/** Describes `count` matrices that follow each other in memory. */
static inline Array matrices_of(ElementType type, void *data, size_t count, size_t rows,
                                size_t cols) {
    Array array = {NULL, type, data, {count, rows, cols}};
    return array;
}

/** Describes a matrix. */
static inline Array matrix_of(ElementType type, void *data, size_t rows, size_t cols) {
    Array array = {NULL, type, data, {rows, cols, 0}};
    return array;
}

/** Describes a vector. */
static inline Array vector_of(ElementType type, void *data, size_t count) {
    return matrix_of(type, data, count, 0);
}

/** Returns how many elements `array` has. */
static inline size_t element_count(Array array) {
    size_t count = 1;
    for (int k = 0; k < side_count(array.shape); k++)
        count *= array.shape[k];
    return count;
}

/** Returns the size of `array` in bytes. */
static inline size_t array_bytes(Array array) {
    static const size_t element_bytes[] = {2, 4, 1, 4, 8};
    return element_count(array) * element_bytes[array.type];
}

/** Returns one element as a double, which is exact for all but integers above 2^53. */
static inline double element_at(Array array, size_t index) {
    if (array.type == FLOAT16) return half_bits_to_double(((const uint16_t *)array.data)[index]);
    if (array.type == FLOAT32) return ((const float *)array.data)[index];
    if (array.type == UINT8) return ((const uint8_t *)array.data)[index];
    if (array.type == UINT32) return ((const uint32_t *)array.data)[index];
    return (double)((const uint64_t *)array.data)[index];
}

/** Prints the position of element number `index`, as in `out[2][7]`. */
static inline void print_position(Array array, size_t index) {
    size_t stride = element_count(array);
    printf("%s", array.name);
    for (int k = 0; k < side_count(array.shape); k++) {
        stride /= array.shape[k];
        printf("[%zu]", index / stride % array.shape[k]);
    }
}

/** Returns whether `got` is close enough to `expected`. A NaN never is. */
static inline bool is_close(double got, double expected, double absolute, double relative) {
    if (isinf(expected)) return got == expected;
    return fabs(got - expected) <= absolute + relative * fabs(expected);
}

/** Returns whether all elements agree within the two tolerances. If not, it prints where. */
static inline bool arrays_match(Array got, Array expected, double absolute, double relative) {
    size_t count = element_count(got), wrong = 0, first = count;
    // Equal bytes are the common case, and comparing them is much faster.
    if (got.type == expected.type && memcmp(got.data, expected.data, array_bytes(got)) == 0)
        return true;
#pragma omp parallel for reduction(+ : wrong) reduction(min : first)
    for (size_t i = 0; i < count; i++) {
        if (is_close(element_at(got, i), element_at(expected, i), absolute, relative)) continue;
        wrong++;
        if (i < first) first = i;
    }
    if (wrong == 0) return true;

    printf("wrong elements = %zu of %zu\nfirst wrong element = ", wrong, count);
    print_position(got, first);
    printf(": expected %.10g, got %.10g%s\n", element_at(expected, first), element_at(got, first),
           isnan(element_at(got, first)) ? " (never written?)" : "");
    return false;
}

/** Writes an Array in NumPy's `.npy` format. Returns false on failure. */
static inline bool write_array(FILE *file, const void *data) {
    static const char *const numpy_types[] = {"<f2", "<f4", "|u1", "<u4", "<u8"};
    const Array *array = (const Array *)data;
    return write_npy_header(file, numpy_types[array->type], array->shape,
                            side_count(array->shape)) &&
           fwrite(array->data, array_bytes(*array), 1, file) == 1;
}
