// `make test` itself, on made-up suites: no kind of failure may go uncounted.
#include "machine.h"

TestSuite(runner, .init = make_machine, .timeout = 600);

static void add_suite(const char *name, const char *tests) {
    write_file(checkout_path(format_text("tests/%s/test_it.c", name)),
               format_text("#include <criterion/criterion.h>\n#include <stdlib.h>\n"
                           "#include <sys/resource.h>\n%s\n",
                           tests));
}

Test(runner, counts_every_outcome_and_keeps_going) {
    add_suite("a", "not C at all");
    add_suite("b", "Test(b, fails) { cr_assert(0); }\n"
                   "Test(b, crashes) { abort(); }\n"
                   "Test(b, skips) { cr_skip_test(\"no zip here\"); }");
    add_suite("c", "Test(step03, may_open_few_files) {\n"
                   "    struct rlimit limit;\n"
                   "    getrlimit(RLIMIT_NOFILE, &limit);\n"
                   "    cr_assert(limit.rlim_cur <= 1024);\n"
                   "}\n"
                   "Test(step04, passes) { cr_assert(1); }");
    // The stand-in nvcc saves building the simulator, which these suites do not use.
    add_stand_in("bin/nvcc", "");
    assert_status(on_machine("rm tests/support/test_*.c"), 0);
    // Without root, `make deps` has put Criterion there.
    assert_status(run_command("[ ! -d build/deps ] || cp -a --parents build/deps %s",
                              shell_quote(checkout_path(""))),
                  0);

    CommandResult all = on_machine("make test BACKEND=gpu");
    assert_status(all, 2);
    assert_contains(all.out, "FAILED: tests/a did not build");
    assert_contains(all.out, "skipped: b::skips: no zip here");
    assert_contains(all.out, "\n2 passed, 3 failed, 1 skipped\n");

    CommandResult chapter = on_machine("make test-step03 BACKEND=gpu");
    assert_status(chapter, 0);
    assert_contains(chapter.out, "\n1 passed, 0 failed\n");

    CommandResult none = on_machine("make test-c BACKEND=gpu FILTER='nothing/*'");
    assert_status(none, 2);
    assert_contains(none.out, "no test was run");
}
