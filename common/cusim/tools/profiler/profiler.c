/* Turning the profiler on, from CUSIM_PROFILE or from the program, and handing its counts over. */
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/calls.h"
#include "base/file.h"
#include "output.h"
#include "paths.h"
#include "requests.h"

static const char *setting;
static char *output_path; // absolute, since the program may change its directory
static void (*write_output)(FILE *file, const Profile *profile);
static pid_t owner;

static void listen(bool on) {
    cusim_is_profiling = on;
    listeners[PROFILER] = on ? request_listener : (Listener){0};
}

void cusim_profile_begin(void) {
    ENTER();
    begin_region();
    listen(true);
}

void cusim_profile_end(void) {
    ENTER();
    end_region();
    listen(setting != NULL);
}

CusimCounts cusim_profile_counts(void) {
    ENTER();
    return counts_of_region();
}

static const Profile *profile_of_region(void) {
    static Profile profile;
    static size_t version;
    if (version == tally_version()) return &profile;
    version = tally_version();
    free_profile(&profile);
    profile = profile_of(false, true);
    return &profile;
}

CusimLineCounts cusim_profile_line(size_t index) {
    ENTER();
    const Profile *profile = profile_of_region();
    for (size_t i = 0; i < profile->count; index -= profile->kernels[i++].line_count)
        if (index < profile->kernels[i].line_count) return profile->kernels[i].lines[index].of;
    return (CusimLineCounts){0};
}

const char *cusim_profile_report(void) {
    ENTER();
    static char *text;
    size_t length = 0;
    free(text);
    FILE *file = open_memstream(&text, &length);
    if (!file) stop_too_large();
    Profile profile = profile_of(false, false);
    write_report(file, &profile);
    free_profile(&profile);
    fclose(file);
    return text;
}

static _Noreturn void refuse_setting(const char *problem) {
    fflush(stdout);
    fprintf(stderr, "error: CUSIM_PROFILE=%s: %s\n", setting, problem);
    _exit(2);
}

// An earlier profile is replaced only by a complete one.
static void save_output(const Profile *profile) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&bytes, &length);
    if (!file) stop_too_large();
    write_output(file, profile);
    if (fclose(file) != 0) stop_too_large();
    if (!write_file(output_path, bytes, length)) refuse_setting(strerror(errno));
    free(bytes);
}

// Checks the path before the program runs, so that a long run is not wasted.
static void choose_output_path(void) {
    char *directory = get_current_dir_name();
    output_path =
        *setting == '/' || !directory ? format("%s", setting) : format("%s/%s", directory, setting);
    free(directory);
    char *parent = format("%s", output_path);
    const char *checked = access(output_path, F_OK) == 0 ? output_path : dirname(parent);
    if (access(checked, W_OK) != 0) refuse_setting(strerror(errno));
    free(parent);
}

static void write_at_exit(void) {
    if (getpid() != owner) return;
    lock_runtime();
    Profile profile = profile_of(true, write_output == write_table);
    fflush(stdout);
    if (output_path) {
        save_output(&profile);
    } else {
        fputs(profile.count ? "cusim profile, in counts and not in time.\n"
                            : "cusim profile: no kernel ran.\n",
              stderr);
        if (profile.count) write_wrapped(stderr, 0, LOOKED_AT);
        write_report(stderr, &profile);
    }
    free_profile(&profile);
    unlock_runtime();
}

__attribute__((constructor(101))) static void read_setting(void) {
    const char *text = getenv("CUSIM_PROFILE");
    if (!text || !*text || strcmp(text, "0") == 0) return;
    setting = text;
    if (strcmp(text, "1") != 0) {
        const char *ending = strrchr(text, '.');
        write_output = !ending                            ? NULL
                       : strcasecmp(ending, ".csv") == 0  ? write_table
                       : strcasecmp(ending, ".html") == 0 ? write_page
                                                          : NULL;
        if (!write_output)
            refuse_setting("expected 1, or the name of a file that ends in .csv or .html");
        choose_output_path();
    }
    owner = getpid();
    listen(true);
    atexit(write_at_exit);
}
