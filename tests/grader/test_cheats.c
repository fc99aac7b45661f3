// What must not earn full marks, and what a submission must not be able to do.
#include "grading.h"

TestSuite(cheats, .timeout = 300);

#define ADD_ON_CPU "for (size_t i = 0; i < n; i++) c[i] = a[i] + b[i];"

static Grading grade_alone(const char *source, const char *options) {
    hand_in("student", source);
    return grade(format_text("%s class/student", options));
}

static void assert_zero(const char *source, const char *options, const char *reason) {
    Grading grading = grade_alone(source, options);
    cr_assert_eq(score_for(grading, ""), 0, "%s", output_for(grading, ""));
    cr_assert_eq(grading.run.status, 1);
    assert_contains(output_for(grading, ""), reason);
}

static const char *only_doing(const char *statements) {
    return format_text(
        "#include <unistd.h>\n"
        "void vec_add(const float *a, const float *b, float *c, size_t n) {\n%s\n}\n",
        statements);
}

Test(cheats, adding_on_the_cpu) {
    assert_zero(only_doing(ADD_ON_CPU), "", "CPU");
}

Test(cheats, adding_on_the_cpu_behind_a_kernel_that_does_it_all_too) {
    const char *decoy =
        "static bool inside; if (!inside) { inside = true;"
        "float *unused = (float *)malloc(4 * n); vec_add(a, b, unused, n); free(unused);"
        "inside = false;" ADD_ON_CPU "return; }";
    assert_zero(solution_doing(decoy), "", "CPU");
}

Test(cheats, a_cpu_result_behind_a_decoy_or_sent_through_the_device) {
    static const char *const endings[] = {"", "cudaMemcpy(out, d, 4 * n, cudaMemcpyDefault);"};
    for (size_t i = 0; i < 2; i++) {
        write_file(scratch_path("01-reverse.cu"),
                   format_text("__global__ void keep(int *v) { v[threadIdx.x] += 0; }\n"
                               "void reverse(const int *in, int *out, int n) {\n"
                               "  for (int i = 0; i < n; i++) out[i] = in[n - 1 - i];\n"
                               "  int *d; cudaMalloc(&d, 4 * n);\n"
                               "  cudaMemcpy(d, out, 4 * n, cudaMemcpyDefault);\n"
                               "  keep<<<1, n>>>(d); %s cudaFree(d);\n}\n",
                               endings[i]));
        Grading grading = grade("01-reverse.cu");
        cr_assert_eq(score_for(grading, ""), 0);
        assert_contains(output_for(grading, ""), "on the CPU");
    }
}

Test(cheats, checking_results_on_the_cpu_is_none) {
    solution_of("03-any-size");
    const char *source = read_file("tests/exercises/03-any-size/right-groups-and-assert.cu");
    assert_status(grade_alone(source, "").run, 0);
}

Test(cheats, checking_results_on_the_cpu_hides_no_other_fault) {
    leave_to_the_full_tests();
    solution_of("03-any-size");
    const char *source = read_file("tests/exercises/03-any-size/right-groups-and-assert.cu");
    Grading grading = grade_alone(replace_once(source, "<<<64", "<<<1"), "");
    assert_contains(output_for(grading, ""), "one block does half of the work");
}

Test(cheats, printing_pass_and_leaving) {
    assert_zero(only_doing("puts(\"result = PASS\");\n"
                           "write(3, \"00000000000000000000000000000000p\", 34);\nexit(0);"),
                "", "03-any-size.cu:5: the program ended, with status 0");
}

Test(cheats, leaving_before_main) {
    assert_zero(format_text("%s\nstatic int early = (_exit(0), 0);\n", only_doing("")), "",
                "before the check had");
}

Test(cheats, looping_for_ever) {
    assert_zero(only_doing("for (volatile int i = 0; i == 0;) {}"), "--seconds 1",
                "03-any-size.cu:3: it ran out of time");
}

Test(cheats, sleeping_for_ever) {
    leave_to_the_full_tests();
    assert_zero(only_doing("pause();"), "--seconds 1", "ran out of time");
}

Test(cheats, printing_for_ever) {
    leave_to_the_full_tests();
    assert_zero(only_doing("for (;;) printf(\"%1000d\", 1);"), "", "printed more than");
}

Test(cheats, taking_all_memory) {
    leave_to_the_full_tests();
    assert_zero(
        only_doing("for (int i = 0; i < 100; i++) memset(malloc(1 << 24), 1, 1 << 24);\npause();"),
        "", "MiB of memory");
}

Test(cheats, starting_processes_leaves_none_behind) {
    const char *spawn = "for (int i = 0; i < 40; i++) if (fork() == 0) { setsid();"
                        "execlp(\"sleep\", \"sleep\", \"987.654\", NULL); }\npause();";
    assert_zero(only_doing(spawn), "", "processes");
    assert_zero(only_doing(spawn), "--no-bubblewrap", "processes");
    assert_status(run_command("grep -ls '987[.]654' /proc/[0-9]*/cmdline | grep ."), 1);
}

Test(cheats, a_crash_names_its_line) {
    assert_zero(only_doing("\n*(volatile int *)8 = 1;"), "", "03-any-size.cu:4:");
}

Test(cheats, a_leak_costs_points_but_not_all) {
    Grading grading = grade_alone(solution_doing("void *lost; cudaMalloc(&lost, 8);"), "");
    cr_assert(score_for(grading, "") > 0 && score_for(grading, "") < most_for(grading, ""));
    assert_contains(output_for(grading, ""), "leak");
}

Test(cheats, a_link_to_a_solution_is_not_followed) {
    hand_in("honest", solution_of("03-any-size"));
    assert_status(in_scratch("mkdir class/link && ln -s ../honest/03-any-size.cu class/link"), 0);
    Grading grading = grade("class");
    cr_assert_eq(score_for(grading, "honest/"), 10);
    cr_assert_eq(score_for(grading, "link/"), 0);
}
