// Project 17: every product on Hopper's instructions is right, and the threads do ever less.
#include "ladders.h"

TestSuite(project17, .timeout = 600);

Test(project17, every_version_is_right_at_every_shape) {
    assert_versions_are_right("project17", "1x8x8 131x72x264 17x392x40 2200x8x8", is_half_product);
}

// Five tiles on the simulator's four SMs, so one block goes on to a second.
Test(project17, a_second_tile_and_a_second_phase_are_clean_under_the_checker) {
    checked_run("project17", "515x8x8 --version tuned");
    checked_run("project17", "3x328x8");
}

Test(project17, the_counts_improve_down_the_ladder) {
    const char *table = checked_run("project17", "128x128x256");
    cr_assert_eq(count_in(table, "tma", "TMA sectors"), 3);
    cr_assert_eq(count_in(table, "tma", "matrix operations"), 2);
    cr_assert_eq(count_in(table, "wgmma", "matrix operations"), 2.0 / 32);
    cr_assert_eq(count_in(table, "wgmma", "shared requests"), 0);
    cr_assert_lt(count_in(table, "producer", "block barriers"),
                 count_in(table, "stages", "block barriers"));
    cr_assert_eq(count_in(table, "tuned", "store sectors"), 0);
}

Test(project17, a_fault_in_the_last_version_fails) {
    assert_fault_is_caught("docs/projects/17-hopper/6-tuned.cuh", "pair[0], pair[1]",
                           "pair[1], pair[0]", "17x8x40 --version tuned", is_half_product);
}
