// Weights that do something to a picture that you can see. Add your own.
#pragma once
#include "problem.h"

typedef struct {
    const char *name;
    float divisor; // the sum of the weights, if the picture is to stay as bright as it was
    float weights[SIDE][SIDE];
} Effect;

// clang-format off
static const Effect effects[] = {
    {"blur", 256, {{1,  4,  6,  4, 1},
                   {4, 16, 24, 16, 4},
                   {6, 24, 36, 24, 6},
                   {4, 16, 24, 16, 4},
                   {1,  4,  6,  4, 1}}},
    {"sharpen", 8, {{ 0,  0, -1,  0,  0},
                    { 0, -1, -2, -1,  0},
                    {-1, -2, 24, -2, -1},
                    { 0, -1, -2, -1,  0},
                    { 0,  0, -1,  0,  0}}},
    {"edges", 4, {{-1, -1, -1, -1, -1},
                  {-1, -1, -1, -1, -1},
                  {-1, -1, 24, -1, -1},
                  {-1, -1, -1, -1, -1},
                  {-1, -1, -1, -1, -1}}},
};
// clang-format on

// Returns the effect called `name`, or refuses the name.
static inline const Effect *find_effect(const char *name) {
    char known[256] = "";
    for (size_t k = 0; k < sizeof effects / sizeof *effects; k++) {
        if (strcmp(effects[k].name, name) == 0) return &effects[k];
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", effects[k].name);
    }
    exit_with_error(EXIT_USAGE, "bad --effect '%s': the effects are %s", name, known);
}

// Fills `to` with the weights of the effect called `name`.
static inline void fill_weights(float *to, const char *name) {
    const Effect *effect = find_effect(name);
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            to[i * SIDE + j] = effect->weights[i][j] / effect->divisor;
}
