// The figures and verdicts that come from times. given_gpu.h says how the times are given.
#include "saved.h"

TestSuite(step03_figures, .timeout = 300);
TestSuite(step04_figures, .timeout = 300);
TestSuite(step05_figures, .timeout = 300);
TestSuite(step06_figures, .timeout = 300);
TestSuite(step07_figures, .timeout = 300);
TestSuite(step08_figures, .timeout = 300);
TestSuite(simulator_figures, .timeout = 300);

// Two looks at the clock, so far apart.
#define TOOK(usec) " 5 " #usec " "

// Returns the output with each run of spaces as one, and without a remark on OpenMP's absence.
static const char *given(const char *usec, const char *command) {
    CommandResult result = run_command("OMP_NUM_THREADS=3 GIVEN_USEC='%s' build/given/%s >%s", usec,
                                       command, shell_quote(scratch_path("out")));
    assert_status(result, 0);
    return run_command("sed -e 's/  */ /g' -e 's/ (built without OpenMP[^)]*)//' %s",
                       shell_quote(scratch_path("out")))
        .out;
}

Test(step03_figures, the_cost_of_divergence) {
    assert_contains(given(TOOK(900) TOOK(500), "lab03-divergence 100"),
                    "cost of divergence = 1.80x\n");
}

// Each kernel is timed once, and then ten times in a row.
static const char *ladder(const char *size, int all_cores_usec) {
    return given(format_text(TOOK(8000) TOOK(% d) TOOK(1500) TOOK(2048) TOOK(77) TOOK(500) TOOK(66)
                                 TOOK(320) TOOK(868),
                             all_cores_usec),
                 format_text("step04 %s", size));
}

Test(step04_figures, the_ladder) {
    const char *output = ladder("2e6", 1200);
    assert_contains(output, "dimBlock = 1024\ndimGrid = 1954\ntotal # thread = 2000896\n"
                            "elapsed wall-clock time[0] = 8000 usec one CPU thread\n"
                            "elapsed wall-clock time[1] = 1200 usec all CPU cores\n"
                            "elapsed wall-clock time[2] = 1500 usec upload a and b\n");
    assert_contains(output, " usec GB/s of peak\n"
                            "one CPU thread 8000 3.0\n"
                            "all CPU cores 1200 20.0\n"
                            "one GPU thread 15625 1.5 (extrapolated)\n"
                            "one thread per element 50 480.0 60.0%\n"
                            "tuned kernel 32 750.0 93.8%\n"
                            "tuned kernel with copies 2400 10.0\n");
    assert_contains(output, "peak bandwidth = 800 GB/s\n"
                            "verdict without copies = the GPU beats all CPU cores, 37.5x as fast\n"
                            "verdict with copies = all CPU cores beat the GPU, 2.0x as fast\n");
    bool has_openmp = !strstr(read_file(scratch_path("out")), "without OpenMP");
    assert_contains(output, has_openmp ? "CPU threads = 3\n" : "CPU threads = 1\n");
}

Test(step04_figures, each_verdict_can_go_the_other_way) {
    assert_contains(ladder("1000", 8), "without copies = all CPU cores beat the GPU, 4.0x as");
    assert_contains(ladder("1000", 7200), "with copies = the GPU beats all CPU cores, 3.0x as");
}

Test(step04_figures, a_note_below_four_times_the_cache) {
    assert_contains(ladder("1398101", 1200), "note = at this size, caches");
    assert_lacks(ladder("1398102", 1200), "note = ");
}

Test(step04_figures, the_bandwidth_of_axpy) {
    assert_contains(given(TOOK(20), "lab04-axpy 1e6"), "bandwidth = 600 GB/s, 75.0% of peak\n");
}

Test(step04_figures, the_fastest_block_is_judged_by_another_run) {
    const char *usec = TOOK(1);
    for (int block = 32; block <= 1024; block *= 2)
        usec = format_text("%s 5 %d 5 %d", usec, block == 128 ? 400 : 500 + block, block);
    const char *output = given(format_text("%s" TOOK(600) TOOK(500), usec), "lab04-blocks 1000");
    assert_contains(output, " 64 56.4 6.4\n 128 40.0 12.8\n");
    assert_contains(output, "fastest block = 128 threads\nagainst 256 threads = 1.20x\n");
}

Test(step05_figures, three_clocks_and_the_waves) {
    const char *output =
        given(TOOK(1) TOOK(2) TOOK(3) TOOK(4) "300 260 9000 100 130 8000", "step05 100000");
    assert_contains(output, "time[3] = 4 usec warm, with no wait (wrong)\n"
                            "events = 260 usec, the median of 5 warm runs\n"
                            "one thread = 700 ticks\n"
                            "by the peak clock = 0.350 usec at 2000 MHz\n"
                            "by the measured clock = 0.560 usec at 1250 MHz\n"
                            "waves = 13, of up to 8 blocks at once\n"
                            "one wave = 20.000 usec");
}

// One row of step 06's table. Of each three runs, one is far too slow and one too quick.
static const char *row(double one_core, double all_cores, double kernel, double with_copies) {
    static const double luck[] = {9, 0.5, 1};
    const char *usec = "";
    for (int run = 0; run < 6; run++)
        usec = format_text("%s 5 %f", usec, luck[run % 3] * (run < 3 ? one_core : all_cores));
    for (int run = 0; run < 3; run++) {
        double copy = luck[run] * (with_copies - kernel) / 2;
        usec = format_text("%s 5 %f %f %f", usec, copy, luck[run] * kernel, copy);
    }
    return usec;
}

Test(step06_figures, costs_slopes_and_break_even) {
    const char *usec =
        format_text("%s%s%s", row(10, 22, 17, 46), row(34, 19, 20, 58), row(130, 52, 32, 106));
    assert_contains(
        given(usec, "step06 16K --sweep"),
        "\nusec one CPU thread all CPU cores kernel only with copies\n"
        "1K 10.0 22.0 17.0 46.0\n"
        "4K 34.0 19.0 20.0 58.0\n"
        "16K 130.0 52.0 32.0 106.0\n\n"
        "fixed, usec 2.0 20.0 16.0 42.0\n"
        "ns per element 7.8125 1.9531 0.9766 3.9062\n\n"
        "break-even, kernel only against one CPU thread = 2048 (in the table, from 4K)\n"
        "break-even, kernel only against all CPU cores = 1 (in the table, from 16K)\n"
        "break-even, with copies against one CPU thread = 10240 (in the table, from 16K)\n"
        "break-even, with copies against all CPU cores = never\n");
}

Test(step06_figures, one_size_gives_no_slope) {
    const char *output = given(row(10, 22, 17, 46), "step06 16K");
    assert_contains(output, "note = a slope needs two sizes");
    assert_lacks(output, "break-even");
}

Test(step07_figures, the_plan_and_the_throughput) {
    const char *output = given(TOOK(2500), "step07 1e6 --chunk 300000 --device-mem 5M");
    assert_contains(output, "device memory to use = 5.00 MiB\n"
                            "chunks = 4\nchunk size = 300000\nlast chunk = 100000\n"
                            "device buffers = 3.43 MiB, for 11.44 MiB of vectors\n"
                            "dimBlock = 256\ndimGrid = 1172\ntotal # thread = 300032\n");
    assert_contains(output, "throughput = 4.8 GB/s, host to host\n");
}

#define IN_TURN "0 200 240 350 350 550 590 710"
#define OVERLAPPED "0 200 240 350 200 400 440 560"

Test(step08_figures, the_timeline_and_the_overlap) {
    const char *usec = TOOK(2000) IN_TURN TOOK(50) TOOK(900) IN_TURN TOOK(600) OVERLAPPED;
    const char *output = given(usec, "step08 2000 --chunk 1000");
    assert_contains(output, "device buffers = 23.44 KiB, for 23.44 KiB of vectors\n");
    assert_contains(
        output,
        "timeline = the first chunks by number, over 710 usec\none stream\n"
        " upload 00000000000000000000...............11111111111111111111.................\n"
        " kernel ....................0000...............................1111.............\n"
        " download ........................00000000000........................111111111111.\n"
        "pipelined\n"
        " upload 0000000000000000000011111111111111111111................................\n"
        " kernel ....................0000................1111............................\n"
        " download ........................00000000000.........111111111111................\n\n"
        "predicted overlap = 1.28x as fast as one stream\n"
        "measured overlap = 1.50x as fast as one stream\n");
    assert_contains(given(usec, "step08 2000 --chunk 1000 --streams 1"),
                    "predicted overlap = 1.00x");
}

Test(step08_figures, the_gpu_wins_from_the_row_where_it_stays_ahead) {
    const char *usec = TOOK(1) TOOK(100) TOOK(200) TOOK(300) TOOK(201) TOOK(150) TOOK(202) TOOK(400)
        TOOK(203) TOOK(800) TOOK(204);
    assert_contains(given(usec, "lab08-fma 1000 --fmas 12"),
                    " 1 100 200 CPU\n 2 300 201 GPU\n 4 150 202 CPU\n 8 400 203 GPU\n"
                    " 12 800 204 GPU\n\nthe GPU wins from = 8 FMAs per element\n");
    assert_contains(given(usec, "lab08-fma 1000 --fmas 4"), "the GPU wins from = never");
    assert_contains(given(TOOK(1) TOOK(900000) TOOK(200000), "lab08-fma 1000"),
                    " 1 900000 200000 GPU\n\nthe GPU wins from = 1 FMAs");
}

Test(step08_figures, the_best_share_is_judged_by_its_second_run) {
    const char *usec = TOOK(1) TOOK(900);
    for (int parts = 1; parts <= 16; parts++)
        usec = format_text("%s 5 %d", usec, parts == 5 ? 400 : 600 + parts);
    const char *output = given(format_text("%s" TOOK(450), usec), "lab08-share 1000");
    assert_contains(output, " 4/16 604\n 5/16 400\n 6/16 606\n");
    assert_contains(output, " 16/16 616\n\nbest share = 5/16, run again in 450 usec\n"
                            "against all cores alone = 2.00x\n");
}

Test(step08_figures, the_gain_of_staging) {
    assert_contains(given(TOOK(1) TOOK(6000) TOOK(1500), "lab08-staging 1e6"),
                    "throughput = 8.0 GB/s, host to host\nagainst one thread = 4.00x\n");
}

Test(simulator_figures, none_passes_for_a_gpus) {
    if (on_gpu()) cr_skip_test("these programs are built for the GPU");
    static const char *const lines[][2] = {{"lab03-divergence", "cost of divergence"},
                                           {"step04", "verdict"},
                                           {"lab04-axpy", "bandwidth"},
                                           {"step05", "one wave"},
                                           {"step06 --sweep", "break-even"},
                                           {"step07", "throughput"},
                                           {"step08", "overlap"},
                                           {"lab08-fma --fmas 2", "the GPU wins from"},
                                           {"lab08-share", "against all cores alone"},
                                           {"lab08-staging", "against one thread"}};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *output = run_command("build/sim/%s 2K", lines[i][0]).out;
        assert_contains(output, format_text("\n%s = not measured on the simulator", lines[i][1]));
        assert_lacks(output, "as fast");
        assert_lacks(output, "  GPU\n");
        assert_lacks(output, "  CPU\n");
    }
}
