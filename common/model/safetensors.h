/*
 * The .safetensors files of a model. Each has the length of its header in 8 bytes, the header in
 * JSON, and then the tensors' bytes with no gaps.
 */
#pragma once

#include <jansson.h>

#include "model.h"

typedef struct {
    const char *folder;
    json_t *tensors; /**< Those not yet taken: a header's entry, with its "path" and "address". */
} Checkpoint;

/** Maps all the files into memory, and checks their headers, or exits. */
Checkpoint open_checkpoint(const char *folder);

/** Each takes a tensor of this shape, or exits. The matrix points into its file. */
Matrix take_matrix(Checkpoint checkpoint, const char *name, int rows, int cols);
float *take_vector(Checkpoint checkpoint, const char *name, int count);

/** Exits if a tensor was not taken, since the model would then compute something else. */
void close_checkpoint(Checkpoint checkpoint);
