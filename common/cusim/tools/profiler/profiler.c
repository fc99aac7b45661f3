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
static char *table_path; // absolute, since the program may change its directory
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
    free(profile.lines);
    profile = profile_of(false);
    return &profile;
}

CusimLineCounts cusim_profile_line(size_t index) {
    ENTER();
    const Profile *profile = profile_of_region();
    for (size_t i = 0; i < profile->count; i++)
        if (!profile->lines[i].of.counts.launches && index-- == 0) return profile->lines[i].of;
    return (CusimLineCounts){0};
}

const char *cusim_profile_report(void) {
    ENTER();
    static char *text;
    size_t length = 0;
    free(text);
    FILE *file = open_memstream(&text, &length);
    if (!file) stop_too_large();
    write_report(file, profile_of_region());
    fclose(file);
    return text;
}

static _Noreturn void refuse_setting(const char *problem) {
    fflush(stdout);
    fprintf(stderr, "error: CUSIM_PROFILE=%s: %s\n", setting, problem);
    _exit(2);
}

// An earlier profile is replaced only by a complete one.
static void save_table(const Profile *profile) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *table = open_memstream(&bytes, &length);
    if (!table) stop_too_large();
    write_table(table, profile);
    if (fclose(table) != 0) stop_too_large();
    if (!write_file(table_path, bytes, length)) refuse_setting(strerror(errno));
    free(bytes);
}

// Checks the path before the program runs, so that a long run is not wasted.
static void choose_table_path(void) {
    char *directory = get_current_dir_name();
    table_path =
        *setting == '/' || !directory ? format("%s", setting) : format("%s/%s", directory, setting);
    free(directory);
    char *parent = format("%s", table_path);
    const char *checked = access(table_path, F_OK) == 0 ? table_path : dirname(parent);
    if (access(checked, W_OK) != 0) refuse_setting(strerror(errno));
    free(parent);
}

static void write_at_exit(void) {
    if (getpid() != owner) return;
    lock_runtime();
    Profile profile = profile_of(true);
    fflush(stdout);
    if (table_path) {
        save_table(&profile);
    } else {
        fputs(profile.count ? "cusim profile (counts, which say nothing of caches or time):\n"
                            : "cusim profile: no kernel ran.\n",
              stderr);
        write_report(stderr, &profile);
    }
    free(profile.lines);
    unlock_runtime();
}

__attribute__((constructor(101))) static void read_setting(void) {
    const char *text = getenv("CUSIM_PROFILE");
    if (!text || !*text || strcmp(text, "0") == 0) return;
    setting = text;
    if (strcmp(text, "1") != 0) {
        const char *ending = strrchr(text, '.');
        if (!ending || strcasecmp(ending, ".csv") != 0)
            refuse_setting("expected 1, or the name of a file that ends in .csv");
        choose_table_path();
    }
    owner = getpid();
    listen(true);
    atexit(write_at_exit);
}
