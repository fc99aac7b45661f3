// Compares arrays of floats, and describes the pattern of the wrong elements.
#include "runtime.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BATCH_FLOATS = 4096 };

typedef struct {
    size_t wrong;
    size_t first;
    size_t last;
    size_t unwritten;
} Mismatches;

static bool is_unwritten(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits == HARNESS_UNWRITTEN_BITS;
}

// Every comparison with a NaN is false, so a NaN is never close.
static bool is_close(float got, float want, float relative, float absolute) {
    return got == want || fabsf(got - want) <= absolute + relative * fabsf(want);
}

static Mismatches compare(const float *got, const float *want, size_t count, float relative,
                          float absolute) {
    Mismatches found = {0};
    float batch[BATCH_FLOATS];
    for (size_t done = 0; done < count; done += BATCH_FLOATS) {
        size_t length = count - done < BATCH_FLOATS ? count - done : BATCH_FLOATS;
        harness_checked_copy(batch, got + done, length * sizeof(float));
        for (size_t i = 0; i < length; i++) {
            if (is_close(batch[i], want[done + i], relative, absolute)) continue;
            if (found.wrong++ == 0) found.first = done + i;
            found.last = done + i;
            found.unwritten += is_unwritten(batch[i]);
        }
    }
    return found;
}

static const char *pattern_of(Mismatches found, size_t count) {
    bool runs_to_the_end = found.wrong == count - found.first;
    if (found.unwritten == count) return "nothing was written";
    if (found.wrong == count) return "every element is wrong";
    if (runs_to_the_end && count >= 16 && found.first == count / sizeof(float))
        return "only the first quarter is right, as when a copy is given a number of elements "
               "instead of bytes";
    if (runs_to_the_end) return "the start is right, but the tail is missing or wrong";
    if (found.wrong == found.last + 1) return "the start is wrong, and the rest is right";
    return "some elements are wrong";
}

void expect_floats_within(const char *name, const float *got, const float *want, size_t count,
                          float relative, float absolute) {
    Mismatches found = compare(got, want, count, relative, absolute);
    if (found.wrong == 0) return;
    char value[32] = "was never written";
    if (!is_unwritten(got[found.first])) snprintf(value, sizeof value, "is %.9g", got[found.first]);
    harness_fail("in %s, %s (%zu of %zu differ). The first, %s[%zu], %s; it should be %.9g.", name,
                 pattern_of(found, count), found.wrong, count, name, found.first, value,
                 want[found.first]);
}

void expect_floats(const char *name, const float *got, const float *want, size_t count,
                   float tolerance) {
    expect_floats_within(name, got, want, count, tolerance, 0);
}
