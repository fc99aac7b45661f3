#include "ladders.h"

#include <libgen.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { NPY_HEADER_BYTES = 128, NAME_COLUMNS = 12, COUNT_COLUMNS = 11 };

SavedArray load_array(const char *folder, const char *name, const char *type) {
    size_t bytes = 0;
    const char *file = read_bytes(format_text("%s/%s.npy", folder, name), &bytes);
    const char *start = format_text("{'descr': '%s', 'fortran_order': False, 'shape': (", type);
    cr_assert(bytes > NPY_HEADER_BYTES && memcmp(file, "\x93NUMPY\x01\x00\x76\x00", 10) == 0);
    cr_assert(strncmp(file + 10, start, strlen(start)) == 0, "%s is %.118s", name, file + 10);

    char *rest = format_text("%.100s", file + 10 + strlen(start));
    SavedArray array = {0, 0, 1, file + NPY_HEADER_BYTES};
    for (size_t side; (side = strtoull(rest + (*rest == ','), &rest, 10));)
        array.rows = array.cols, array.cols = side, array.count *= side;
    cr_assert(strncmp(rest, "), }", 4) == 0, "%s is %.118s", name, file + 10);
    cr_assert_eq(bytes, NPY_HEADER_BYTES + array.count * (size_t)(type[2] - '0'));
    return array;
}

double half_at(SavedArray array, size_t index) {
    unsigned bits = ((const uint16_t *)array.data)[index], exponent = bits >> 10 & 31;
    double size =
        exponent ? ldexp(1024 + bits % 1024, (int)exponent - 25) : ldexp(bits % 1024, -24);
    return exponent == 31 ? NAN : bits >> 15 ? -size : size;
}

// One rounding to half, and a float's error on sums of a few hundred terms.
bool is_half_product(const char *folder) {
    SavedArray a = load_array(folder, "a", "<f2"), b = load_array(folder, "b", "<f2");
    SavedArray out = load_array(folder, "out", "<f2");
    cr_assert(a.cols == b.cols && out.rows == a.rows && out.cols == b.rows);
    cr_assert(half_at(b, 0) != half_at(b, 1), "equal inputs hide a wrong layout");
    for (size_t i = 0; i < out.count; i++) {
        double sum = 0;
        for (size_t k = 0; k < a.cols; k++)
            sum += half_at(a, i / out.cols * a.cols + k) * half_at(b, i % out.cols * b.cols + k);
        if (!(fabs(half_at(out, i) - sum) <= fabs(sum) / 2048 + 1e-4)) return false;
    }
    return true;
}

static CommandResult run_saving(const char *command, const char **folder) {
    static int runs;
    *folder = scratch_path(format_text("saved%d", ++runs));
    // Waiting threads would spin, and take the cores from the other tests.
    return run_command("OMP_WAIT_POLICY=passive %s --save %s", command, shell_quote(*folder));
}

const char *run_and_save(const char *command) {
    const char *folder;
    CommandResult result = run_saving(command, &folder);
    assert_status(result, 0);
    assert_contains(result.out, "\nresult = PASS");
    return folder;
}

void assert_versions_are_right(const char *project, const char *sizes, Judge *judge) {
    const char *program = program_path(test_backend(), project);
    char *names = format_text("%s", run_command("%s --list", program).out);
    cr_assert_geq(count_occurrences(names, "\n"), 3);
    for (const char *name; *(name = strsep(&names, "\n"));) {
        char *rest = format_text("%s", sizes);
        if (on_gpu() && strstr(run_command("%s %.*s --version %s", program,
                                           (int)strcspn(sizes, " "), sizes, name)
                                   .out,
                               "result = SKIPPED"))
            continue;
        for (const char *size; (size = strsep(&rest, " "));) {
            const char *command = format_text("%s %s --version %s", program, size, name);
            cr_assert(judge(run_and_save(command)), "%s saved a wrong output", command);
        }
    }
}

const char *checked_run(const char *project, const char *arguments) {
    CommandResult result =
        run_command("OMP_WAIT_POLICY=passive %s %s", program_path("check", project), arguments);
    assert_status(result, 0);
    cr_assert_str_empty(result.err, "%s", describe_result(result));
    assert_contains(result.out, "\nresult = PASS");
    return result.out;
}

double count_in(const char *table, const char *version, const char *heading) {
    const char *row = strstr(table, format_text("\n%-*s ", NAME_COLUMNS, version));
    const char *nouns = strstr(table, "\nversion ");
    cr_assert(row && nouns, "there is no row for %s in:\n%s", version, table);
    size_t width = strcspn(nouns + 1, "\n");
    const char *kinds = nouns - width - 1;
    for (size_t at = 1 + NAME_COLUMNS; at < width; at += COUNT_COLUMNS) {
        char kind[16] = "", noun[16] = "";
        sscanf(kinds + at, "%15s", kind);
        sscanf(nouns + at, "%15s", noun);
        if (strcmp(format_text("%s %s", kind, noun), heading) == 0) return strtod(row + at, NULL);
    }
    cr_assert_fail("there is no column for %s in:\n%s", heading, table);
    return 0;
}

void assert_fault_is_caught(const char *file, const char *old_part, const char *new_part,
                            const char *arguments, Judge *judge) {
    const char *copy = scratch_path("faulty"), *program = scratch_path("faulty/program"), *folder;
    assert_status(run_command("mkdir -p %1$s && cp %2$s/*.* %1$s", shell_quote(copy),
                              dirname(format_text("%s", file))),
                  0);
    write_file(format_text("%s%s", copy, strrchr(file, '/')),
               replace_once(read_file(file), old_part, new_part));
    assert_status(
        compile_cuda("sim", format_text("%s/main.cu", copy), program, "-O0 -w -arch=sm_90a"), 0);

    CommandResult result =
        run_saving(format_text("%s %s", shell_quote(program), arguments), &folder);
    assert_status(result, 1);
    assert_contains(result.out, "\nresult = FAIL");
    assert_lacks(result.out, "PASS");
    cr_assert_not(judge(folder), "the tests' own reference accepts the fault");
}
