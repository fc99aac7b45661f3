// `make deps` as root, through sudo, with neither, and where there is no apt.
#include "machine.h"

static void make_machine_without_libraries(void) {
    make_machine();
    add_stand_in("bin/cc", "");
    add_stand_in("bin/apt-get", "");
    add_script("dpkg-deb", "cp -RP \"$2/.\" \"$3\"");
    add_script("id", "echo 1000");
    write_file(machine_path("log"), "");
    static const char *const programs[] = {"curl", "python3", "cmark-gfm", "gdb",
                                           "git",  "zip",     "unzip"};
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
        add_script(programs[i], "exit 1");
}

TestSuite(deps, .init = make_machine_without_libraries, .timeout = 300);

static void add_sudo(void) {
    add_script("sudo", "[ \"$1\" = -n ] || { printf 'sudo ' >>\"$SYSTEM_ROOT/log\" && \"$@\"; }");
}

static const char *apt_calls(void) {
    return read_file(machine_path("log"));
}

Test(deps, says_and_does_nothing_when_nothing_is_missing) {
    write_file(machine_path("installed"), "");
    CommandResult make = on_machine("make deps CC=cc");
    assert_status(make, 0);
    cr_assert_str_empty(make.out);
    cr_assert_str_empty(apt_calls());
}

Test(deps, root_uses_apt_directly) {
    add_script("id", "echo 0");
    add_sudo();
    assert_status(on_machine("make deps CC=cc"), 0);
    assert_contains(
        apt_calls(),
        "install libcriterion-dev libjansson-dev libstb-dev libarchive-dev libutf8proc-dev");
    assert_lacks(apt_calls(), "sudo");
}

Test(deps, a_missing_program_is_installed_or_else_named) {
    write_file(machine_path("installed"), "");
    CommandResult without_root = on_machine("rm \"$SYSTEM_ROOT/bin/gdb\" && make deps CC=cc");
    assert_status(without_root, 0);
    assert_contains(without_root.out, "Not installed: gdb.");
    cr_assert_str_empty(apt_calls());

    add_sudo();
    assert_status(on_machine("make deps CC=cc"), 0);
    assert_contains(apt_calls(), "install gdb\n");
}

Test(deps, a_library_that_make_deps_would_not_install_is_refused) {
    write_file(machine_path("installed"), "");
    CommandResult flags = on_machine("CC=cc sh common/make/library.sh flags png");
    cr_assert_neq(flags.status, 0);
    assert_contains(flags.err, "dependencies.txt");
}

Test(deps, a_user_goes_through_sudo) {
    add_sudo();
    assert_status(on_machine("make deps CC=cc"), 0);
    cr_assert_eq(count_occurrences(apt_calls(), "sudo apt-get"), 2);
}

Test(deps, without_root_unpacks_under_build_where_clean_leaves_it) {
    add_script("sudo", "exit 1");
    assert_status(on_machine("make deps CC=cc && make clean"), 0);
    cr_assert_not(file_exists(machine_path("installed")));
    CommandResult flags = on_machine("CC=cc sh common/make/library.sh flags criterion");
    assert_contains(flags.out,
                    format_text("-rpath -Xlinker '%s'", checkout_path("build/deps/lib")));
}

Test(deps, sudo_can_be_declined) {
    add_sudo();
    assert_status(on_machine("make deps CC=cc SUDO=no"), 0);
    assert_lacks(apt_calls(), "sudo");
}

Test(deps, names_the_packages_where_there_is_no_apt) {
    CommandResult make = on_machine("rm \"$SYSTEM_ROOT/bin/apt-get\" && make deps CC=cc");
    assert_status(make, 2);
    assert_contains(make.err, "dnf install");
}

Test(deps, fails_when_apt_installs_nothing) {
    add_script("id", "echo 0");
    add_script("apt-get", "");
    CommandResult make = on_machine("make deps CC=cc");
    assert_status(make, 2);
    assert_contains(make.err, "still does not find");
}

Test(deps, what_needs_a_library_says_so_and_waits_for_it) {
    add_stand_in("bin/nvcc", "");
    add_sudo();
    CommandResult tests = on_machine("make test CC=cc");
    assert_status(tests, 2);
    assert_contains(tests.err, "Run: make deps");

    CommandResult labs = on_machine("make labs BACKEND=gpu CC=cc");
    assert_status(labs, 2);
    assert_contains(labs.err, "Run: make deps");
    cr_assert(file_exists(checkout_path("lab01-printf")));

    assert_status(on_machine("make -j4 deps labs BACKEND=gpu CC=cc"), 0);
    assert_contains(read_file(checkout_path("lab03-image")), "-lstb");
}
