// The profile as a person and a program get it.
#include "support.h"

TestSuite(output, .timeout = 300);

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
    assert_contains(plain.out, "1 24 192 204 3 12 219\ncount:4 count:5 count:6 count:7 count<2>:");
    assert_contains(plain.out, "204 of 216 atomics wait for another lane");
    assert_lacks(plain.out, "long_run");

    CommandResult both = run_command("%s && CUSIM_PROFILE=x.csv ./x", there);
    cr_assert_str_eq(both.out, plain.out);
    const char *table = read_file(scratch_path("x.csv"));
    assert_contains(table, "kernel,file,line,global_load_requests,global_load_sectors,");
    assert_contains(table, "\nlong_run,\"./=a,b.cu\",10,0,0,70000,280000,0,0,0,0,0,280000,");
    assert_contains(table, "\ncount,\"./=a,b.cu\",7,0,0,0,0,0,0,0,0,0,0,0,0,48,0,36,0,6,48,");

    CommandResult fast =
        run_command("%s && cusimcc --fast ./=a,b.cu -o x && CUSIM_PROFILE=1 ./x", there);
    assert_contains(fast.out, "0 0 0 0 0 0 0\n");
    assert_contains(fast.err, "CHECK=1");
}

Test(output, the_page_stands_alone_and_keeps_source_text_as_text) {
    write_file(scratch_path("x.cu"), "__global__ void set(int *v) {\n"
                                     "    v[threadIdx.x] = 1; // </script><img src=x> \"\\ 한글\n"
                                     "}\n"
                                     "int main() {\n"
                                     "    int *v;\n"
                                     "    cudaMalloc(&v, 128);\n"
                                     "    set<<<1, 32>>>(v);\n"
                                     "    return cudaFree(v);\n"
                                     "}\n");
    assert_status(run_command("cd %s && %s/build/cusim/bin/cusimcc x.cu -o x && "
                              "CUSIM_PROFILE=x.html ./x",
                              shell_quote(scratch_dir()), shell_quote(project_root())),
                  0);
    const char *page = read_file(scratch_path("x.html"));
    assert_contains(page, "\\u003c/script>\\u003cimg src=x> \\u0022\\u005c 한글");
    assert_contains(page, "\"lanes\":[0,4,8,");
    assert_contains(page, "default-src 'none'");
    cr_assert_eq(count_occurrences(page, "</script>"), 2);
}
