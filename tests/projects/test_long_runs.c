// The simulator never starts a long run in silence, however thin the shape is.
#include "ladders.h"

// A folder that cannot be made ends the run just after the estimate.
static CommandResult estimate(const char *project, const char *arguments) {
    return run_command("HOST_MEMORY=1024G CUSIM_MEMORY=64G %s %s --save no/such/folder",
                       program_path("check", project), arguments);
}

static void assert_estimates(const char *project, const char *quick, const char *minutes,
                             const char *hours) {
    CommandResult result = estimate(project, quick);
    assert_contains(result.err, "cannot save");
    assert_lacks(result.out, "may take minutes");
    assert_contains(estimate(project, minutes).out, "may take minutes");
    result = estimate(project, hours);
    assert_status(result, 1);
    assert_contains(result.err, "CHECK=0");
}

Test(project09_long_runs, the_estimate_counts_whole_tiles) {
    assert_estimates("project09", "1x1K", "1x1M", "1x32M");
    assert_estimates("project09", "2047x2049", "1Mx1", "32Mx1");
}

Test(project10_long_runs, the_estimate_counts_whole_tiles) {
    assert_estimates("project10", "1x1K", "1x1M", "1x32M");
    assert_estimates("project10", "1023x1025", "256Kx1", "8Mx1");
}

Test(project11_long_runs, the_estimate_grows_with_the_count) {
    assert_estimates("project11", "1000003", "16M", "1G");
}

Test(project12_long_runs, the_estimate_grows_with_the_count) {
    assert_estimates("project12", "1000003", "16M", "1G");
}

Test(project13_long_runs, the_estimate_grows_with_the_count) {
    assert_estimates("project13", "1000003", "16M", "1G");
}

Test(project14_long_runs, the_estimate_counts_whole_tiles) {
    assert_estimates("project14", "1x521x1", "1x32Kx1", "1x1Mx1");
    assert_estimates("project14", "129x129x129", "256Kx1x1", "1x1x16M");
}
