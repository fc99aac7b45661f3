// 04-fooled-test: a test that cannot be trusted (find the bug, about 25 minutes, 10 points)
//
// This time the bugs are in the test. axpy_is_right is given somebody's AXPY, which should set
// y[i] = alpha * x[i] + y[i] on host arrays, and tries it on n elements (1000 to 10,000).
//
// It must return true for a right AXPY, whether that rounds after the multiply or uses an FMA. It
// must return false for one that takes a wrong element, skips an element, gives a NaN, or is off by
// a thousandth of the result or more.
//
// As it stands it fails a right AXPY and passes broken ones. There are three reasons. Fix the
// test; there is no kernel to write.
//
// Check it with `make homework`. Stuck? `make hint EX=04-fooled-test`.
#include "common.h"

typedef void Axpy(float alpha, const float *x, float *y, size_t n);

bool axpy_is_right(Axpy *axpy, size_t n) {
    float alpha = 1.7f;
    float *x = (float *)calloc(n, sizeof(float));
    float *y = (float *)malloc(n * sizeof(float));
    float *want = (float *)malloc(n * sizeof(float));
    for (size_t i = 0; i < n; i++) {
        // BEGIN SOLUTION
        // No two elements are alike, so a wrong index shows. All are positive, so nothing cancels.
        x[i] = 1.0f + (float)i;
        y[i] = 0.5f + 2.0f * (float)i;
        // STARTER: x[i] = 1.3f;
        // STARTER: y[i] = 0.1f;
        // END SOLUTION
        want[i] = alpha * x[i] + y[i];
    }

    axpy(alpha, x, y, n);

    bool right = true;
    for (size_t i = 0; i < n; i++) {
        float error = fabsf(y[i] - want[i]);
        // BEGIN SOLUTION
        // Every comparison with NaN is false, so ask whether the error is small, not large.
        if (!(error <= 1e-6f * fabsf(want[i]))) right = false;
        // STARTER: if (error > 0.0f) right = false;
        // END SOLUTION
    }
    free(x);
    free(y);
    free(want);
    return right;
}
