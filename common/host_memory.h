/**
 * @file
 * How much host memory is left, and allocating it.
 *
 * On Linux `malloc` succeeds for memory that does not exist. The program is killed later, when it
 * touches too much of it, with no message but exit status 137. So we check first.
 */
#pragma once

#include <limits.h>
#include <sys/mman.h>

#include "fail.h"
#include "size.h"

/** Returns the number after `key` at the start of a line in `folder/name`, or else `missing`. */
static inline size_t number_in_file(const char *folder, const char *name, const char *key,
                                    size_t missing) {
    char path[2 * PATH_MAX], line[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file) return missing;
    size_t number = missing;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0) continue;
        const char *digits = line + strlen(key);
        digits += strspn(digits, " ");
        read_digits(&digits, &number);
        break;
    }
    fclose(file);
    return number;
}

/** Where one version of Linux's control groups, which limit containers, keeps its numbers. */
typedef struct {
    const char *marker;        /**< What precedes the group's path in `/proc/self/cgroup`. */
    const char *mount;         /**< The folder that holds the groups. */
    const char *limit_file;    /**< The limit, in bytes. */
    const char *used_file;     /**< The bytes in use, cached files among them. */
    const char *cache_keys[2]; /**< The lines of `memory.stat` that count cached files. */
} CgroupLayout;

/** Returns the bytes left under one group's limit. The file cache can be dropped, so it is free. */
static inline size_t room_in_group(const char *folder, const CgroupLayout *layout) {
    size_t limit = number_in_file(folder, layout->limit_file, "", SIZE_MAX);
    size_t used = number_in_file(folder, layout->used_file, "", 0);
    for (int k = 0; k < 2; k++)
        used -= min_size(used, number_in_file(folder, "memory.stat", layout->cache_keys[k], 0));
    return limit - min_size(limit, used);
}

/** Returns the bytes left under the tightest limit on our group, or on any of its parents. */
static inline size_t room_in_container(const char *root, const CgroupLayout *layout) {
    char line[1024], folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
    FILE *file = fopen(folder, "r");
    if (!file) return SIZE_MAX;
    char *group = NULL;
    while (!group && fgets(line, sizeof line, file))
        group = strstr(line, layout->marker);
    fclose(file);
    if (!group) return SIZE_MAX;
    group += strlen(layout->marker);

    size_t room = SIZE_MAX;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(folder, sizeof folder, "%s%s%s", root, layout->mount, group);
        room = min_size(room, room_in_group(folder, layout));
    }
    return room;
}

/** Returns the bytes that a program can still use, according to `/proc` and `/sys` under `root`. */
static inline size_t available_bytes_under(const char *root) {
    static const CgroupLayout version_2 = {"0::",
                                           "/sys/fs/cgroup",
                                           "memory.max",
                                           "memory.current",
                                           {"inactive_file ", "active_file "}};
    static const CgroupLayout version_1 = {"memory:",
                                           "/sys/fs/cgroup/memory",
                                           "memory.limit_in_bytes",
                                           "memory.usage_in_bytes",
                                           {"total_inactive_file ", "total_active_file "}};
    size_t kib = number_in_file(root, "proc/meminfo", "MemAvailable:", SIZE_MAX);
    return min_size(multiply_or_max(kib, KILO), min_size(room_in_container(root, &version_2),
                                                         room_in_container(root, &version_1)));
}

/**
 * Returns the bytes of host memory that we can still use, a container's limit included.
 *
 * The environment variable `HOST_MEMORY`, set to a size such as `4G`, replaces the answer.
 */
static inline size_t available_host_bytes(void) {
    const char *text = getenv("HOST_MEMORY");
    if (!text || !*text) return available_bytes_under("");
    size_t bytes = 0;
    const char *problem = parse_size(text, COUNTS_BYTES, &bytes);
    if (problem) exit_with_error(EXIT_USAGE, "bad HOST_MEMORY '%s': %s", text, problem);
    return bytes;
}

/** Allocates `count` floats of ordinary, pageable host memory, or exits. Release with `free`. */
static inline float *allocate_floats(size_t count) {
    // Starting on a page boundary lets us pin one array without touching its neighbours.
    const size_t page = 4 * KILO, huge_page = 2 * MEGA;
    size_t bytes = count * sizeof(float);
    void *memory = NULL;
    if (posix_memalign(&memory, bytes >= huge_page ? huge_page : page, bytes) != 0)
        exit_with_error(EXIT_FAILURE,
                        "the host refused %s of memory; try a smaller size, or see `ulimit -v`",
                        format_bytes(bytes).text);
#ifdef MADV_HUGEPAGE
    // One page fault every 2 MiB instead of every 4 KiB. It is a hint, so failure does no harm.
    if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return (float *)memory;
}
