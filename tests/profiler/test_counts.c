// The profiler's counts are those of a real card.
#include <stdio.h>
#include <stdlib.h>

#include "support.h"

TestSuite(counts, .timeout = 300);

// The rows of kernels/NAME.csv, as the profiler would have them.
static const char *profiled(const char *name) {
    const char *table = shell_quote(scratch_path("counts.csv"));
    CommandResult sums =
        run_command("CUSIM_PROFILE=%s build/check/profiler/%s && awk -F, 'NR > 1 { kernels[$1]; "
                    "for (i = 4; i <= 11; i++) sum[$1, i] += $i; sum[$1, 12] += $22 } "
                    "END { for (k in kernels) { printf \"\\n%%s,\", k; "
                    "for (i = 4; i <= 12; i++) printf \"%%d,\", sum[k, i] } }' %s",
                    table, name, table);
    assert_status(sums, 0);
    return sums.out;
}

// Returns how many kernels there are, and puts the names of those that differ into `*others`.
static int compare(const char *name, const char **others) {
    const char *ours = profiled(name);
    char *rest = read_file(format_text("tests/profiler/kernels/%s.csv", name));
    strsep(&rest, "\n");
    int count = 0;
    *others = "";
    for (char *row; (row = strsep(&rest, "\n")) && *row; count++) {
        // In other kernels, the last column has the HFMA2s with which nvcc sets a register to 0.
        if (strcmp(name, "tensor") != 0) *strrchr(row, ',') = '\0';
        if (!strstr(ours, format_text("\n%s,", row)))
            *others = format_text("%s%.*s ", *others, (int)strcspn(row, ","), row);
    }
    return count;
}

Test(counts, they_are_the_cards_for_every_access_pattern) {
    const char *others = NULL;
    cr_assert_eq(compare("patterns", &others), 28);
    cr_assert_str_eq(others, "");
}

Test(counts, a_second_set_of_learners_kernels_agrees) {
    const char *others = NULL;
    cr_assert_eq(compare("more", &others), 10);
    cr_assert_str_eq(others, "");
}

Test(counts, kernels_for_tensor_cores_agree) {
    const char *others = NULL;
    cr_assert_eq(compare("tensor", &others), 21);
    cr_assert_str_eq(others, "");
}

Test(counts, learners_kernels_agree_apart_from_those_that_the_page_explains) {
    const char *others = NULL, *page = read_file("docs/profiler.md");
    int count = compare("learners", &others), differing = (int)count_occurrences(others, " ");
    cr_assert_str_eq(others, "follow_links first_match rows_of_all_lengths ");
    assert_contains(page, format_text("%d of the %d", count - differing, count));
    for (char *rest = format_text("%s", others), *name; *(name = strsep(&rest, " "));)
        assert_contains(page, format_text("| `%s` |", name));
}
