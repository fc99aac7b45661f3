// The benchmark's arithmetic, its file format and its table, on made-up samples.
#include <math.h>

#include "report/summary.h"
#include "support.h"

TestSuite(bench_report, .timeout = 60);

static Row row_of(const char *line) {
    Row row;
    cr_assert(parse_row(line, &row), "cannot read %s", line);
    return row;
}

static Row timed(const char *build, const char *group, const char *variant, const char *samples) {
    return row_of(format_text("%s,%s,%s,1024,0,usec,,,,%s,\n", build, group, variant, samples));
}

static char *written(const Row *row) {
    char *text = test_alloc(1024);
    FILE *file = fmemopen(text, 1024, "w");
    write_row(file, row);
    fclose(file);
    return text;
}

static char *summary_of(const Row *rows, size_t count) {
    char *text = test_alloc(4096);
    FILE *file = fmemopen(text, 4096, "w");
    print_summary(file, rows, count);
    fclose(file);
    return text;
}

Test(bench_report, a_stray_run_moves_the_spread_but_not_the_median) {
    Row row = timed("gpu", "host", "x", "10 109 9 11 10");
    Statistics statistics = statistics_of(&row);
    cr_assert(statistics.median == 10 && statistics.least == 9 && statistics.most == 109);
    cr_assert(spread_percent(statistics) == 1000);
}

Test(bench_report, a_row_keeps_every_sample_in_order) {
    Row row = timed("gpu", "host", "x", "4 1 3 2");
    cr_assert_str_eq(written(&row), "gpu,host,x,1024,0,usec,2.50,1.00,4.00,4.00 1.00 3.00 2.00,\n");
}

Test(bench_report, a_missing_figure_has_no_numbers) {
    Row row = timed("gpu", "host", "x", "");
    cr_assert(isnan(statistics_of(&row).median));
    cr_assert_str_eq(written(&row), "gpu,host,x,1024,0,usec,,,,,\n");
}

Test(bench_report, quotes_commas_and_quotes_and_keeps_to_one_line) {
    Row row = timed("gpu", "machine", "CPU", "");
    strcpy(row.note, "\"big\", 16\nthreads");
    assert_contains(written(&row), ",\"\"\"big\"\", 16 threads\"\n");
    cr_assert_str_eq(row_of(written(&row)).note, "\"big\", 16 threads");
}

Test(bench_report, refuses_damaged_rows) {
    const char *lines[] = {"",
                           CSV_HEADING,
                           "gpu,host,x,1024,0,usec,,,,1 2\n",
                           "gpu,host,x,1024,0,usec,,,,1 two,\n",
                           "gpu,host,x,1024,0,usec,,,,1,\"open\n",
                           "gpu,host,x,1024,0,usec,,,,1,cut short",
                           "much too long,host,x,1024,0,usec,,,,1,\n"};
    Row row;
    for (size_t k = 0; k < sizeof lines / sizeof *lines; k++)
        cr_assert_not(parse_row(lines[k], &row), "accepted %s", lines[k]);
}

Test(bench_report, compares_with_the_fastest_peer_and_names_a_missing_one) {
    Row rows[] = {timed("gpu", "device", "tuned kernel", "2000"),
                  timed("gpu", "device", "CUB", "1000 2500 2500"),
                  timed("gpu", "device", "Triton", "1900"),
                  row_of("gpu,device,CuPy,1024,0,usec,,,,,No module named 'cupy'\n")};
    char *summary = summary_of(rows, 4);
    assert_contains(summary, "Triton                  1K     2.0000     1.9000   0.950");
    assert_lacks(summary, "CUB");
    assert_contains(summary, "Not measured:\n  CuPy: No module named 'cupy'");
}

Test(bench_report, gives_the_geometric_mean_and_the_worst_of_a_projects_shapes) {
    Row rows[] = {row_of("gpu,project09,tuned,1,0,usec,,,,100,9x9\n"),
                  row_of("gpu,project09,library,1,1,usec,,,,1,9x9\n"),
                  row_of("gpu,project09-shapes,tuned,1,0,usec,,,,1,1x2\n"),
                  row_of("gpu,project09-shapes,library,1,1,usec,,,,8,1x2\n"),
                  row_of("gpu,project09-shapes,a copy,1,1,usec,,,,0.1,1x2\n"),
                  row_of("gpu,project09-shapes,tuned,1,0,usec,,,,4,3x4\n"),
                  row_of("gpu,project09-shapes,library,1,1,usec,,,,2,3x4\n")};
    assert_contains(summary_of(rows, 7), "library            2           2.000   0.500 at 3x4\n");
}

Test(bench_report, never_takes_the_simulator_for_a_gpu) {
    Row rows[] = {timed("sim", "device", "tuned kernel", "1"), timed("sim", "device", "CUB", "2"),
                  timed("sim", "setup", "starting CUDA", "3")};
    assert_lacks(summary_of(rows, 3), "tuned kernel");
    assert_lacks(summary_of(rows, 3), "starting CUDA");
}
