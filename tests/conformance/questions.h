/**
 * @file
 * Asks a kernel for the values of many expressions. A list of them is a macro that calls its
 * argument on each, such as `#define LIST(ASK) ASK(x + 1) ASK(x * x)`.
 */
#pragma once

#include "conformance.h"

#include <stdio.h>

/** In a kernel, stores each answer through its pointer `out`. */
#define ANSWER(expression) *out++ = (double)(expression);

/** Makes the strings of a list, for an array. */
#define QUOTE(expression) #expression,

/** Runs one thread of @p kernel, and prints each answer with so many @p digits. */
template <size_t Count, class... Arguments>
static void show_answers(const char *const (&questions)[Count], int digits,
                         void (*kernel)(double *, Arguments...), Arguments... arguments) {
    double answers[Count];
    double *d_answers = NULL;
    MUST(cudaMalloc(&d_answers, sizeof answers));
    void *addresses[] = {&d_answers, &arguments...};
    MUST(cudaLaunchKernel(kernel, 1, 1, addresses));
    MUST(cudaMemcpy(answers, d_answers, sizeof answers, cudaMemcpyDeviceToHost));
    MUST(cudaFree(d_answers));
    for (size_t i = 0; i < Count; i++)
        printf("%s = %.*g\n", questions[i], digits, answers[i]);
}
