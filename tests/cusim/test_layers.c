// The layers of the simulator and the grader, as the symbols of their objects show them.
#include "support.h"

TestSuite(layers, .timeout = 60);

// `layers` are folders under `objects`, lowest first. Folders that a + joins are one layer.
static CommandResult check_layers(const char *sources, const char *objects, const char *layers) {
    return run_command("cd %s && find $(echo %s | tr + ' ') -name '*.c' | sed 's/c$/o/' | "
                       "(cd \"$TEST_ROOT\"/%s && xargs nm -AgP) | "
                       "awk -v layers='%s' -f \"$TEST_ROOT\"/tests/cusim/layers.awk",
                       sources, layers, objects, layers);
}

static void assert_layered(const char *sources, const char *objects, const char *layers) {
    CommandResult result = check_layers(sources, objects, layers);
    assert_status(result, 0);
    assert_contains(result.out, "no layer uses a higher one");
}

Test(layers, simulator) {
    assert_layered("common/cusim", "build/cusim",
                   "core exec ptx api tools/hooks tools/checker+tools/profiler");
}

Test(layers, compiler) {
    assert_layered("common/cusim/compiler", "build/cusim/compiler", "lex rewrite diagnose driver");
}

Test(layers, grader) {
    assert_layered("common/grader", "build/grader/program/grader",
                   "support sandbox+submissions scoring+lms cli");
}

Test(layers, a_use_of_a_higher_layer_is_found) {
    CommandResult result = check_layers("common/cusim", "build/cusim", "exec core");
    assert_status(result, 1);
    assert_contains(result.out, "exec/block.o uses check_barrier, from core/tool_events.o");
}

Test(layers, no_folder_has_more_than_fifty_files) {
    CommandResult crowded = run_command("find common tests docs/projects -type f | sed "
                                        "'s,/[^/]*$,,' | sort | uniq -c | awk '$1 > 50'");
    assert_status(crowded, 0);
    cr_assert_str_empty(crowded.out, "%s", crowded.out);
}
