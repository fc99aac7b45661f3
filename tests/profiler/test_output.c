// The profile as a person and a program get it.
#include "support.h"

TestSuite(output, .timeout = 300);

static const char *report_on(const char *report, const char *kernel) {
    const char *start = strstr(report, format_text("\n%s:", kernel)), *end = start;
    cr_assert(start, "no %s in %s", kernel, report);
    do
        end = strchr(end + 1, '\n');
    while (end[1] == ' ');
    return format_text("%.*s", (int)(end - start), start + 1);
}

Test(output, the_report_shows_the_line_its_cost_a_picture_and_the_cure) {
    const char *report = run_command("CUSIM_PROFILE=1 build/check/profiler/patterns").err;
    cr_assert_str_eq(report_on(report, "side_by_side"),
                     "side_by_side: fine. 64 global requests, 256 sectors; 100% of lanes active\n");
    const char *strided = report_on(report, "every_eighth");
    assert_contains(strided, "patterns.cu:");
    assert_contains(strided, "b[8 * ID] = a[ID];");
    assert_contains(strided, "global stores: 32 sectors per request where 4 would do");
    assert_contains(strided, "[#.......][#.......]");
    assert_contains(strided, "Usual cure: let neighbouring lanes");
    const char *column = report_on(report, "shared_column");
    assert_contains(column, "32 wavefronts per request where 1 would do");
    assert_contains(column, "[32 . . .");
    assert_contains(column, "pad each row");
    assert_contains(report_on(report, "shared_column_padded"), ": fine.");
}

Test(output, each_kind_of_waste_has_its_own_cure) {
    const char *report = run_command("CUSIM_PROFILE=1 build/check/profiler/learners").err;
    assert_contains(report_on(report, "naive_transpose"), "shared tile");
    assert_contains(report_on(report, "bodies"), "an array per member");
    assert_contains(report_on(report, "tree_by_remainder"), "lanes are active");
    assert_contains(report_on(report, "tree_by_stride"), "t + half");
    static const char *const fine[] = {"blur", "padded_transpose", "tree_by_halves",
                                       "shuffled_sum"};
    for (size_t i = 0; i < sizeof fine / sizeof *fine; i++)
        assert_contains(report_on(report, fine[i]), ": fine.");
}

Test(output, a_wrong_setting_is_refused_before_the_program_runs) {
    CommandResult word = run_command("CUSIM_PROFILE=yes build/check/profiler/patterns");
    assert_status(word, 2);
    assert_contains(word.err, "CUSIM_PROFILE=yes: expected 1, or");
    CommandResult folder =
        run_command("CUSIM_PROFILE=/no/folder/x.csv build/check/profiler/patterns");
    assert_status(folder, 2);
    assert_contains(folder.err, "No such file");
    CommandResult full =
        run_command("ln -s /dev/full %1$s && CUSIM_PROFILE=%1$s build/check/profiler/patterns",
                    shell_quote(scratch_path("full.csv")));
    assert_status(full, 2);
    assert_contains(full.err, "No space");
    cr_assert_str_eq(run_command("CUSIM_PROFILE=0 build/check/profiler/patterns").err, "");
}

Test(output, a_run_that_stops_at_a_finding_keeps_the_earlier_profile) {
    const char *table = shell_quote(scratch_path("kept.csv"));
    CommandResult stopped = run_command(
        "build/cusim/bin/cusimcc tests/checker/cases/out-of-bounds/no-guard.cu -o %1$s && "
        "echo earlier >%2$s && CUSIM_PROFILE=%2$s %1$s",
        shell_quote(scratch_path("buggy")), table);
    assert_status(stopped, 66);
    cr_assert_str_eq(read_file(scratch_path("kept.csv")), "earlier\n");
}

static const char ASKS[] =
    "#include <cusim.h>\n"
    "template <int N> __global__ void count(int *bins) {\n"
    "    __shared__ int own;\n"
    "    if (threadIdx.x == 0) own = 0;\n"
    "    __syncthreads();\n"
    "    atomicAdd(&own, 1);\n"
    "    if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x % N], 1);\n"
    "}\n"
    "__global__ void long_run(int *v, int n) {\n"
    "    for (int i = threadIdx.x; i < n; i += 32) v[i] = i;\n"
    "}\n"
    "int main() {\n"
    "    int *v, n = 32 * 70000;\n"
    "    cudaMalloc(&v, n * sizeof *v);\n"
    "    void (*pointer)(int *) = count<2>;\n"
    "    long_run<<<1, 32>>>(v, n);\n"
    "    cusim_profile_begin();\n"
    "    pointer<<<3, 64>>>(v);\n"
    "    cusim_profile_end();\n"
    "    pointer<<<3, 64>>>(v);\n"
    "    CusimCounts all = cusim_profile_counts();\n"
    "    printf(\"%zu %zu %zu %zu %zu %zu %zu\\n\", all.launches, all.global_atomics, "
    "all.shared_atomics,\n"
    "           all.atomic_collisions, all.barriers, all.requests, all.active_lanes);\n"
    "    for (size_t i = 0; cusim_profile_line(i).kernel; i++)\n"
    "        printf(\"%s:%d \", cusim_profile_line(i).kernel, cusim_profile_line(i).line);\n"
    "    fputs(cusim_profile_report(), stdout);\n"
    "    return cudaFree(v);\n"
    "}\n";

Test(output, a_program_gets_the_counts_of_a_part_and_the_table_those_of_the_whole) {
    write_file(scratch_path("=a,b.cu"), ASKS);
    const char *there = format_text("cd %s && PATH=%s/build/cusim/bin:$PATH",
                                    shell_quote(scratch_dir()), shell_quote(project_root()));
    CommandResult plain = run_command("%s && cusimcc ./=a,b.cu -o x && ./x", there);
    assert_status(plain, 0);
    assert_contains(plain.out, "1 24 192 204 3 12 219\ncount:4 count:5 count:6 count:7 count:");
    assert_contains(plain.out, "186 of 192 atomics wait for another lane");
    assert_lacks(plain.out, "long_run");

    CommandResult both = run_command("%s && CUSIM_PROFILE=x.csv ./x", there);
    cr_assert_str_eq(both.out, plain.out);
    const char *table = read_file(scratch_path("x.csv"));
    assert_contains(table, "kernel,file,line,global_load_requests,global_load_sectors,");
    assert_contains(table, "\nlong_run,\"./=a,b.cu\",10,0,0,70000,280000,0,0,0,0,0,280000,");
    assert_contains(table, "\ncount,\"./=a,b.cu\",7,0,0,0,0,0,0,0,0,0,0,0,0,48,0,36,0,6,48\n");

    CommandResult fast =
        run_command("%s && cusimcc --fast ./=a,b.cu -o x && CUSIM_PROFILE=1 ./x", there);
    assert_contains(fast.out, "0 0 0 0 0 0 0\n");
    assert_contains(fast.err, "CHECK=1");
}
