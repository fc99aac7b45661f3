#include "file_access.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// We use only the first version of Landlock (Linux 5.13), so that every kernel behaves alike. What
// later versions added (truncation, ioctl, the network, signals) is denied in syscall_filter.c.
enum {
    READ_FILE = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE,
    ALL_FILE_RIGHTS = READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE,
    READ = READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    ALL_RIGHTS = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1
};

// Not all of /usr is listed, because people keep their work in folders such as /usr/src.
// HOST_PREFIX is where the compiler is installed, which may be under /opt or in a home folder.
List system_paths(void) {
    glob_t found = {0};
    glob("{{,/usr,/usr/local," HOST_PREFIX "}/{bin,lib,lib64,libexec,include,*-linux-*},"
         "/etc/alternatives,/etc/ld.so.cache}",
         GLOB_BRACE, NULL, &found);
    return (List){(const char **)found.gl_pathv, found.gl_pathc};
}

static List readable_paths(const Command *command) {
    List paths = {0};
    add_items(&paths, system_paths().items);
    add_items(&paths, command->readable.items);
    return paths;
}

void add_bubblewrap_command(List *argv, const Command *command) {
    ADD(argv, "bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL");
    ADD(argv, "--proc", "/proc", "--dev", "/dev");
    // The compiler's path may lead through links that are not mounted. If it is inside one of the
    // folders below, that folder covers this link.
    ADD(argv, "--symlink", HOST_CXX_TARGET, HOST_CXX_PATH);
    List paths = readable_paths(command);
    for (size_t i = 0; i < paths.count; i++)
        ADD(argv, "--ro-bind-try", paths.items[i], paths.items[i]);
    ADD(argv, command->may_write ? "--bind" : "--ro-bind", command->folder, "/job");
    ADD(argv, "--chdir", "/job", "--remount-ro", "/dev", "--remount-ro", "/");
}

// If a rule cannot be added, the path stays forbidden.
static void allow(long ruleset, const char *path, __u64 rights) {
    struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (fstat(rule.parent_fd, &status) != 0) return;
    if (!S_ISDIR(status.st_mode)) rule.allowed_access &= ALL_FILE_RIGHTS;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

// Root keeps one capability, which it needs to reach a course in another user's home folder.
// Landlock's rules still apply to it. With PR_SET_NO_NEW_PRIVS, exec cannot restore the others.
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct held[2] = {0}, kept[2] = {0};
    if (syscall(SYS_capget, &header, held) != 0) return false;
    kept[0].effective = kept[0].permitted = held[0].permitted & CAP_TO_MASK(CAP_DAC_OVERRIDE);
    return syscall(SYS_capset, &header, kept) == 0;
}

bool apply_landlock(const Command *command) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = ALL_RIGHTS};
    long ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) return false;
    List paths = readable_paths(command);
    ADD(&paths, "/dev/zero", "/dev/urandom", "/proc/meminfo");
    for (size_t i = 0; i < paths.count; i++)
        allow(ruleset, paths.items[i], READ);
    allow(ruleset, "/dev/null", ALL_FILE_RIGHTS);
    allow(ruleset, command->folder, command->may_write ? ALL_RIGHTS : READ);
    return drop_capabilities() && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
