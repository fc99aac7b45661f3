/* A model's config.json. */
#pragma once

#include "model.h"

/** Fills in all but the weights, or exits. Returns whether the embedding is the classifier too. */
bool read_config(const char *path, Model *model);

/** RoPE's frequencies, with no scaling. */
float *rope_frequencies(int head_size, double theta);
