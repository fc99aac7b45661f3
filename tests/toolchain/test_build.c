// The real build, from the tarball, in a folder whose path has spaces.
#include "support.h"

TestSuite(build, .timeout = 900);

static CommandResult in_copy(const char *command) {
    // The rules are on trial here, not the optimizer, which would take most of the time.
    CommandResult result =
        run_command("export EXTRA_FLAGS=-O0 CUSIM_EXTRA_FLAGS=-O0; cd %s && %s",
                    shell_quote(scratch_path("my course/cuda-c-tutorial")), command);
    assert_status(result, 0);
    return result;
}

static void assert_rebuilds_only_what_changed(void) {
    assert_lacks(in_copy("make BACKEND=sim step03 step04").out, "main.cu");
    CommandResult after =
        in_copy("touch step03-grid-indexing/main.cu && make BACKEND=sim step03 step04");
    assert_contains(after.out, "step03-grid-indexing/main.cu");
    assert_lacks(after.out, "step04-giga-scale/main.cu");
    assert_contains(in_copy("touch common/size.h && make -n BACKEND=sim step04").out,
                    "step04-giga-scale/main.cu");
    assert_contains(
        in_copy("touch -r Makefile common/size.h && make BACKEND=sim CHECK=1 step01 && ./step01")
            .out,
        "checks");
}

static void assert_installs(void) {
    const char *prefix = shell_quote(scratch_path("my tools"));
    in_copy("rm -r step0[!34]-*/main.cu");
    in_copy(format_text("make -j4 BACKEND=sim install PREFIX=%s && cp step03*/main.cu ..", prefix));
    assert_status(
        run_command("cd %s && mv cuda-c-tutorial gone && %s/bin/step04 1K && "
                    "%s/bin/cusimcc -I %s/include/cuda-c-tutorial main.cu && ./a.out 1K && "
                    "mv gone cuda-c-tutorial",
                    shell_quote(scratch_path("my course")), prefix, prefix, prefix),
        0);
    write_file(scratch_path("my tools/bin/mine"), "not the course's");
    in_copy(format_text("make uninstall PREFIX=%s", prefix));
    cr_assert_str_eq(run_command("cd %s && find . -type f", prefix).out, "./bin/mine\n");
}

Test(build, a_clone_with_autocrlf_has_the_same_bytes) {
    skip_without("git");
    write_file(scratch_path("ours/tests/from-windows.csv"), "name,mark\r\nKim,9\r\n");
    CommandResult differences =
        run_command("sh common/make/sources.sh | tar c -T - | (cd %s && tar x -C ours && "
                    "export GIT_CONFIG_GLOBAL=/dev/null && git='git -c core.autocrlf=true' && "
                    "$git init -q ours && $git -C ours add --force . && "
                    "$git -C ours -c user.name=a -c user.email=a@example.com commit -qm all && "
                    "$git clone -q ours theirs && diff -rq --exclude .git ours theirs)",
                    shell_quote(scratch_dir()));
    assert_status(differences, 0);
}

Test(build, the_tarball_builds_rebuilds_installs_and_cleans) {
    const char *folder = shell_quote(scratch_path("my course"));
    assert_status(run_command("mkdir %s && make dist && tar xf build/cuda-c-tutorial.tar.gz -C %s",
                              folder, folder),
                  0);
    assert_contains(in_copy("make -j4 BACKEND=sim step03 step04 && ./step04 100K").out,
                    "result = PASS");
    assert_rebuilds_only_what_changed();
    assert_installs();
    cr_assert_str_eq(
        in_copy("mkdir homework && touch homework/mine.cu && make -s clean && ls homework").out,
        "mine.cu\n");
    cr_assert(!file_exists(scratch_path("my course/cuda-c-tutorial/build")));
}
