#include "counts.h"
#include "coverage.h"
#include "integers.h"
#include "traffic.h"

void count_letters(const char *text, int *counts, int n);

enum { LETTERS = 26, COUNTED = 40000 };

static void expect_counts(const unsigned char *text, size_t n, const int *want,
                          const char *remark) {
    size_t bytes = LETTERS * sizeof(int);
    char *d_text = (char *)harness_upload(text, n);
    int *d_counts = (int *)harness_upload(harness_ints(LETTERS, 1000000, 2000000), bytes);

    harness_case("n = %zu%s", n, remark);
    harness_begin_counting();
    count_letters(d_text, d_counts, (int)n);
    expect_link_bytes(bytes, "Leave the text on the device, and count it there.");
    int *got = (int *)harness_download(d_counts, bytes);
    if (got[0] >= 1000000) harness_fail("counts still has its old values in it. Clear it first.");
    expect_ints("counts", got, want, LETTERS);
    expect_pixels("text", (unsigned char *)harness_download(d_text, n), text, n, 1);
    expect_kernel_traffic(n, sizeof(int));
}

static void expect_letters_counted(size_t n) {
    unsigned char *text = harness_pixels(n); // every byte there is, the letters' neighbours too
    int want[LETTERS] = {0};
    for (size_t i = 0; i < n; i++) {
        if (i % 2 == 0 || i + 1 == n)
            text[i] = (unsigned char)(harness_between('A', 'Z') + (i % 4 == 0 ? 0 : 'a' - 'A'));
        if (text[i] >= 'a' && text[i] <= 'z') want[text[i] - 'a']++;
        if (text[i] >= 'A' && text[i] <= 'Z') want[text[i] - 'A']++;
    }
    expect_counts(text, n, want, "");
}

static void expect_one_letter(size_t n) {
    int want[LETTERS] = {0};
    want['e' - 'a'] = (int)n;
    expect_counts((unsigned char *)harness_repeat("e", 1, n), n, want, ", and every byte is an e");
}

static void check_any_text(void) {
    expect_letters_counted(harness_prime_between(270000, 280000));
    expect_letters_counted(25);
    expect_letters_counted(1);
    harness_run_unchecked(expect_one_letter,
                          harness_size_for_long_loops(expect_one_letter, 20000000));
    harness_reverse_order();
    expect_letters_counted(COUNTED);
}

static void check_atomics(void) {
    expect_letters_counted(COUNTED);
    expect_count_at_most(GLOBAL_ATOMICS, 0.5, COUNTED, "bytes");
    expect_count_at_most(LOAD_SECTORS, 2, COUNTED, "bytes");
}

const HarnessCheck harness_checks[] = {
    {"any-text", check_any_text},
    {"atomics", check_atomics},
    {NULL, NULL},
};
