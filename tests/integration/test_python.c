// Kernels in a shared library that Python has loaded.
#include "cusim.h"
#include "tools.h"

TestSuite(python, .timeout = 300);

#define CUSIMCC "\"$root/build/cusim/bin/cusimcc\""

Test(python, the_appendix_runs_with_numpy) {
    if (run_command("python3 -c 'import numpy'").status != 0)
        cr_skip_test("NumPy is not installed");
    CommandResult result =
        without_toolkit(CUSIMCC " -shared \"$root/docs/python/axpy.cu\" -o libaxpy.so && python3 "
                                "\"$root/docs/python/with_numpy.py\"");
    cr_assert_str_eq(result.out, "matches NumPy: True\n", "%s", describe_result(result));
    cr_assert_str_empty(result.err);
}

// Runs bug number `which` in a thread, and then shows that another thread can still call CUDA.
static CommandResult run_bug(int which) {
    return without_toolkit(
        format_text("python3 -c 'import ctypes, threading; l = ctypes.CDLL(\"./bugs.so\");"
                    "t = threading.Thread(target=l.make_bug, args=[%d]); t.start(); t.join();"
                    "print(\"alive\", l.later_error(), l.make_bug(0))'",
                    which));
}

Test(python, a_finding_becomes_a_sticky_error) {
    static const char *const kinds[] = {"out-of-bounds",      "data-race",
                                        "barrier-divergence", "uninitialized-read",
                                        "out-of-bounds",      "device-pointer-on-host",
                                        "missing-sync",       "endless-loop",
                                        "out-of-bounds",      "use-after-free"};
    skip_without("python3");
    assert_status(
        without_toolkit(CUSIMCC " -shared \"$root/tests/integration/bugs.cu\" -o bugs.so"), 0);
    for (int i = 0; i < (int)(sizeof kinds / sizeof *kinds); i++) {
        CommandResult result = run_bug(i);
        assert_status(result, 0);
        cr_expect_str_eq(result.out, "alive 719 719\n", "bug %d: %s", i, describe_result(result));
        cr_expect(strstr(result.err, kinds[i]), "bug %d: %s", i, describe_result(result));
        cr_expect_eq(count_occurrences(result.err, ": error: "), 1, "%s", result.err);
    }
    assert_status(
        without_toolkit(CUSIMCC " --fast -shared \"$root/tests/integration/bugs.cu\" -o bugs.so"),
        0);
    cr_assert_str_eq(run_bug(7).out, "alive 719 719\n");
}

Test(python, a_torch_extension_is_refused_with_the_way_out) {
    write_file(scratch_path("x.cu"), "#include <torch/extension.h>\n");
    CommandResult result = without_toolkit(CUSIMCC " -shared x.cu -o x.so");
    assert_status(result, CUSIM_EXIT_UNSUPPORTED);
    assert_contains(result.err, "docs/python.md");
}
