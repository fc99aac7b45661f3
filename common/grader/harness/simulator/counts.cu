#include "../counts.h"

#include <string.h>

void harness_begin_counting(void) {
    cusim_profile_begin();
}

static CusimLineCounts costliest_line(Count which) {
    CusimLineCounts worst = cusim_profile_line(0), line;
    for (size_t i = 1; (line = cusim_profile_line(i)).kernel; i++)
        if (count_of(line.counts, which) > count_of(worst.counts, which)) worst = line;
    return worst;
}

void expect_count_at_most(Count which, double limit, size_t units, const char *unit) {
    double warps = (double)units / 32;
    double made = (double)count_of(cusim_profile_counts(), which) / warps;
    if (made <= limit) return;

    const CountName *name = count_names();
    while (name->count != which)
        name++;
    CusimLineCounts worst = costliest_line(which);
    // A report without a cure would add nothing to the message.
    const char *report = cusim_profile_report();
    bool has_advice = strstr(report, "Usual cure") != NULL;
    bool is_in_header = strchr(worst.file, '/') != NULL;
    harness_fail_at(is_in_header ? 0 : worst.line,
                    "the values are right, but they cost %.4g %s %s per 32 %s, and the task allows "
                    "%g. This line makes %.4g of them.%s%.*s",
                    made, name->kind, name->noun, unit, limit,
                    (double)count_of(worst.counts, which) / warps,
                    has_advice ? " The profiler says:\n" : "",
                    has_advice ? (int)strlen(report) - 1 : 0, report);
}

void expect_coalesced(size_t elements, double wavefronts) {
    expect_count_at_most(LOAD_SECTORS, 5, elements, "elements");
    expect_count_at_most(STORE_SECTORS, 5, elements, "elements");
    expect_count_at_most(GLOBAL_ATOMICS, 0, elements, "elements"); // their sectors are not counted
    expect_count_at_most(SHARED_WAVEFRONTS, wavefronts, elements, "elements");
}

void expect_tensor_cores(size_t least, size_t most) {
    size_t made = cusim_profile_counts().matrix_multiply_adds;
    if (made < least)
        harness_fail("the values are right, but the tensor cores made %zu multiply-adds, and the "
                     "task needs %zu. Do the products with wmma, mma or wgmma.",
                     made, least);
    if (made > most)
        harness_fail("the values are right, but the tensor cores made %zu multiply-adds, and the "
                     "task allows %zu.",
                     made, most);
}
