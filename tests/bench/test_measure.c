// The measuring program on the simulator, at small sizes. No test looks at how long anything took.
#include <sys/stat.h>

#include "support.h"

TestSuite(bench_measure, .timeout = 600);

static char *csv(void) {
    return scratch_path("results.csv");
}

static CommandResult measure(const char *python, const char *group) {
    return run_command("OMP_WAIT_POLICY=passive PYTHON=%s build/sim/bench/measure %s 1031 %s",
                       shell_quote(python), group, shell_quote(csv()));
}

// A stand-in for Python, which gives the same reply to every request.
static char *peer_that_replies(const char *reply) {
    char *path = scratch_path("python");
    write_file(path, format_text("#!/bin/sh\nwhile read -r _; do echo '%s'; done\n", reply));
    cr_assert(chmod(path, 0755) == 0);
    return path;
}

Test(bench_measure, every_group_verifies_its_results) {
    const char *groups[] = {"device", "host", "sizes", "chunks", "fmas", "large", "process"};
    for (size_t k = 0; k < sizeof groups / sizeof *groups; k++) {
        assert_status(measure(scratch_path("no-python"), groups[k]), 0);
        assert_contains(read_file(csv()), format_text("\nsim,%s,", groups[k]));
    }
    assert_lacks(read_file(csv()), "\ngpu,");
    assert_contains(read_file(csv()), "tuned kernel,1031,1024,"); // step 04's own block
    assert_contains(read_file(csv()), "PyTorch,1031,0,usec,,,,,Python was not found\n");
}

Test(bench_measure, every_project_races_and_verifies_its_ladder) {
    assert_status(run_command("for file in tests/bench/projects/*.cu; do name=${file##*/};"
                              " OMP_WAIT_POLICY=passive build/sim/bench/project${name%%%%-*} %s ||"
                              " exit; done",
                              shell_quote(csv())),
                  0);
    assert_contains(read_file(csv()), "\nsim,project09,naive,1369,0,usec,");
    assert_contains(read_file(csv()), "\nsim,project09-shapes,tuned,");
    assert_lacks(read_file(csv()), "shapes,naive");
    assert_contains(read_file(csv()),
                    "cublasSgeam,1369,1,usec,,,,,this toolkit does not have it\n");
}

Test(bench_measure, a_ladder_is_summarised_and_drawn_beside_its_peers) {
    write_file(csv(), "build,group,variant,elements,setting,unit,median,least,most,samples,note\n"
                      "gpu,project09,naive,6,0,usec,8000,8000,8000,8000,2x3\n"
                      "gpu,project09,tuned,6,0,usec,2000,2000,2000,2000,2x3\n"
                      "gpu,project09,library,6,1,usec,1900,1900,1900,1900,2x3\n"
                      "gpu,project09,a copy,6,1,usec,1000,1000,1000,1000,2x3\n");
    const char *summary =
        run_command("build/bench/summarize %s | tr -s ' '", shell_quote(csv())).out;
    assert_contains(summary, "\nproject09 library 2x3 2.0000 1.9000 0.950\n");
    assert_contains(summary, "\nproject09 a copy 2x3 2.0000 1.0000 0.500\n");

    skip_without("gnuplot");
    assert_status(run_command("sh tests/bench/plots/draw.sh %s %s", shell_quote(csv()),
                              shell_quote(scratch_dir())),
                  0);
    assert_contains(read_file(scratch_path("project09.svg")), "8.00 ms");
}

Test(bench_measure, records_a_peers_samples_and_version) {
    assert_status(measure(peer_that_replies("12.5 Peer 1.0"), "device"), 0);
    assert_contains(read_file(csv()), "CuPy,1031,0,usec,12.50,12.50,12.50,"
                                      "12.50 12.50 12.50 12.50 12.50 12.50 12.50,Peer 1.0\n");
}

Test(bench_measure, stops_at_a_peers_wrong_result) {
    CommandResult result = measure(peer_that_replies("wrong result"), "device");
    assert_status(result, 1);
    assert_contains(result.err, "PyTorch: wrong result");
}

Test(bench_measure, without_a_gpu_only_the_simulator_is_measured) {
    CommandResult result =
        run_command("SIZE=4K ONLY= sh tests/bench/bench.sh sim %s", shell_quote(csv()));
    assert_status(result, 0);
    assert_contains(result.out, "only the simulator is measured");
    assert_contains(result.out, "cusim four each  C loop on one core");
    assert_lacks(result.out, "tuned kernel");
    assert_status(run_command("ONLY=device sh tests/bench/bench.sh sim %s", shell_quote(csv())), 2);
}

Test(bench_measure, the_recorded_run_can_be_summarised_and_drawn) {
    CommandResult summary = run_command("build/bench/summarize docs/plots/h100.csv");
    assert_status(summary, 0);
    assert_lacks(summary.out, "Not measured");

    skip_without("gnuplot");
    CommandResult plots = run_command("sh tests/bench/plots/draw.sh docs/plots/h100.csv %s",
                                      shell_quote(scratch_path("with a space")));
    assert_status(plots, 0);
    assert_lacks(plots.out, "left out");
    assert_contains(read_file(scratch_path("with a space/ladder.svg")), "tuned kernel");
    // 512M additions in 2,093 usec.
    assert_contains(read_file(scratch_path("with a space/roofline.svg")), "256 GFLOP/s");
}
