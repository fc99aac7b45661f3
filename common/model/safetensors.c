#include "safetensors.h"

#include <dirent.h>
#include <fnmatch.h>

#include "files.h"
#include "input_file.h"
#include "project/bits16.h"

typedef struct {
    json_int_t start, end;
} Span;

static int compare_spans(const void *left, const void *right) {
    const Span *x = left, *y = right;
    return x->start != y->start ? (x->start > y->start ? 1 : -1)
                                : (x->end > y->end) - (x->end < y->end);
}

static void require_no_gaps(const char *path, Span *spans, size_t count, size_t data_bytes) {
    qsort(spans, count, sizeof *spans, compare_spans);
    size_t end = 0;
    for (size_t i = 0; i < count; end = (size_t)spans[i++].end)
        if ((size_t)spans[i].start != end) refuse_file(path, "its tensors overlap, or have gaps");
    if (end != data_bytes)
        refuse_file(path, "it is %s: its tensors take %zu bytes, and it has %zu for them",
                    end > data_bytes ? "cut short" : "too long", end, data_bytes);
}

static void add_file(json_t *tensors, const char *path) {
    size_t bytes, count = 0;
    uint64_t header_bytes = UINT64_MAX;
    const char *file = map_file(path, &bytes), *name;
    if (bytes >= 8) memcpy(&header_bytes, file, 8);
    if (bytes >= 12 && memcmp(file, "version http", 12) == 0)
        refuse_file(path, "it is a Git LFS pointer, and not the weights. Run: git lfs pull");
    if (header_bytes > bytes - 8 || bytes < 8)
        refuse_file(path, "it is cut short, or it is not a safetensors file");

    json_t *header = parse_object(path, file + 8, header_bytes), *tensor;
    json_object_del(header, "__metadata__");
    Span *spans = resize_array(NULL, json_object_size(header), sizeof *spans);
    json_object_foreach(header, name, tensor) {
        Span *span = &spans[count++];
        if (json_unpack(tensor, "{s:[II!]}", "data_offsets", &span->start, &span->end) != 0 ||
            span->start < 0 || span->end < span->start)
            refuse_file(path, "the tensor %s has bad data_offsets", name);
        if (json_object_get(tensors, name))
            refuse_file(path, "the tensor %s is in another file too", name);
        uintptr_t address = (uintptr_t)file + 8 + header_bytes + (uintptr_t)span->start;
        json_object_set_new(tensor, "address", json_integer((json_int_t)address));
        json_object_set_new(tensor, "bytes", json_integer(span->end - span->start));
        json_object_set_new(tensor, "path", json_string_nocheck(path));
        json_object_set(tensors, name, tensor);
    }
    require_no_gaps(path, spans, count, bytes - 8 - header_bytes);
    free(spans);
    json_decref(header);
}

// A name that starts with a dot is left out: macOS puts such a file beside each that it copies.
static int is_safetensors(const struct dirent *entry) {
    return fnmatch("*.safetensors", entry->d_name, FNM_PERIOD) == 0;
}

Checkpoint open_checkpoint(const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_safetensors, alphasort);
    if (count <= 0) refuse_file(folder, "it has no .safetensors file");
    Checkpoint checkpoint = {folder, json_object()};
    for (int i = 0; i < count; i++) {
        char *path = path_in(folder, entries[i]->d_name);
        add_file(checkpoint.tensors, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return checkpoint;
}

typedef enum { BF16, F16, F32 } Dtype;

// Takes over `shape`. Only a vector may be in F32.
static const void *take(Checkpoint checkpoint, const char *name, json_t *shape, size_t count,
                        Dtype *dtype) {
    json_t *tensor = json_object_get(checkpoint.tensors, name);
    if (!tensor) refuse_file(checkpoint.folder, "none of its files has the tensor %s", name);
    const char *path = string_in(tensor, "path"), *type = string_in(tensor, "dtype");
    const json_t *found = json_object_get(tensor, "shape");
    if (!json_equal(found, shape))
        refuse_file(path, "the tensor %s has the shape %s, and config.json needs %s", name,
                    found ? json_dumps(found, JSON_ENCODE_ANY) : "null", json_dumps(shape, 0));

    *dtype = !strcmp(type, "BF16") ? BF16 : !strcmp(type, "F16") ? F16 : F32;
    if (*dtype == F32 && (strcmp(type, "F32") != 0 || json_array_size(shape) > 1))
        refuse_file(path, "the tensor %s has the dtype %s; only BF16 and F16 are implemented", name,
                    type);
    if ((size_t)json_integer_value(json_object_get(tensor, "bytes")) !=
        count * (*dtype == F32 ? 4 : 2))
        refuse_file(path, "the data_offsets of the tensor %s do not fit its shape", name);

    const void *data = (const void *)json_integer_value(json_object_get(tensor, "address"));
    json_object_del(checkpoint.tensors, name);
    json_decref(shape);
    return data;
}

Matrix take_matrix(Checkpoint checkpoint, const char *name, int rows, int cols) {
    Dtype dtype;
    const void *weights =
        take(checkpoint, name, json_pack("[ii]", rows, cols), (size_t)rows * cols, &dtype);
    return (Matrix){dtype == BF16 ? BFLOAT16_WEIGHTS : HALF_WEIGHTS, rows, cols, weights, NULL};
}

float *take_vector(Checkpoint checkpoint, const char *name, int count) {
    Dtype dtype;
    const char *data = take(checkpoint, name, json_pack("[i]", count), count, &dtype);
    float *vector = resize_array(NULL, count, sizeof(float));
    if (dtype == F32) return memcpy(vector, data, count * sizeof(float));
    for (size_t i = 0; i < (size_t)count; i++) {
        uint16_t bits;
        memcpy(&bits, data + 2 * i, 2);
        vector[i] = dtype == F16 ? (float)half_bits_to_double(bits) : bfloat16_bits_to_float(bits);
    }
    return vector;
}

void close_checkpoint(Checkpoint checkpoint) {
    const char *name;
    json_t *tensor;
    json_object_foreach(checkpoint.tensors, name, tensor) {
        if (fnmatch("*.rotary_emb.inv_freq", name, 0) != 0) // old files repeat RoPE's frequencies
            refuse_file(string_in(tensor, "path"), "the tensor %s is not implemented", name);
    }
    json_decref(checkpoint.tensors);
}
