// The races that ask PyTorch for its times. A script stands in for it here.
#include "support.h"

static CommandResult race_with(int project, const char *script) {
    const char *python = scratch_path("python");
    write_file(python, format_text("#!/bin/sh\n%s\n", script));
    return run_command("chmod +x %1$s && OMP_WAIT_POLICY=passive PYTHON=%1$s"
                       " build/sim/bench/project%3$d %2$s && cat %2$s",
                       shell_quote(python), shell_quote(scratch_path("results.csv")), project);
}

// A picture of 37 x 37 floats, 25 weights, and the answer.
Test(bench_conv2d, gets_the_data_and_its_samples_are_recorded) {
    assert_contains(race_with(10, "echo 3 1 2 got $2 $3 $(wc -c)").out,
                    "\nsim,project10,torch conv2d,1369,1,usec,2.00,1.00,3.00,3.00 1.00 2.00,"
                    "got 37 37 11052\n");
}

Test(bench_conv2d, may_be_missing_but_not_wrong) {
    assert_contains(race_with(10, "exit 127").out,
                    "conv2d,1369,1,usec,,,,,Python did not answer\n");
    assert_status(race_with(10, "echo wrong result"), 1);
}

Test(bench_layers, each_shape_gets_its_peers_samples_or_their_reason) {
    const char *table = race_with(15, "while read task size; do echo \"$task $size: 3 1 2\"; "
                                      "echo 'other: cannot run: no card'; echo; done")
                            .out;
    assert_contains(table, "\nsim,project15,softmax 37x37,1369,1,usec,2.00,1.00,3.00,");
    assert_contains(table, "\nsim,project15-lengths,other,1369,1,usec,,,,,cannot run: no card\n");
    assert_contains(race_with(15, "exit 127").out, "Python did not answer");
}
