#include "archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "file_names.h"
#include "grader/support/signals.h"
#include "grader/support/text_file.h"

enum { STUDENT_BYTES = 128 << 20 };

static char *scratch;

static void remove_scratch(void) {
    remove_tree(scratch);
}

const char *new_unpacking_folder(void) {
    static int count;
    stop_if_interrupted();
    if (!scratch) {
        const char *parent = getenv("TMPDIR");
        char *pattern = format("%s/grade-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
        if (!mkdtemp(pattern)) die("cannot create %s: %s", pattern, strerror(errno));
        scratch = pattern;
        atexit(remove_scratch);
    }
    const char *folder = format("%s/%d", scratch, ++count);
    if (mkdir(folder, 0700) != 0) die("cannot create %s: %s", folder, strerror(errno));
    return folder;
}

Allowance allowance_for(bool is_download) {
    return is_download ? (Allowance){16LL << 30, 500000, true, "16 GiB and 500,000 files"}
                       : (Allowance){STUDENT_BYTES, 5000, false, "128 MiB and 5,000 files"};
}

static const char *too_large(const Allowance *allowance) {
    return format("it holds more than the limit of %s", allowance->limits);
}

// An invalid name is the archive's fault. Any other error, such as a full disk, is the machine's.
static const char *unwritable(const char *path) {
    if (errno != ENAMETOOLONG && errno != ENOTDIR && errno != EISDIR && errno != EEXIST)
        die("cannot write %s: %s", path, strerror(errno));
    return format("the name %.80s cannot be used: %s", basename(path), strerror(errno));
}

// Shortens a long name in the middle, to keep the LMS's prefix and the file's extension.
static const char *shortened(const char *name) {
    if (strlen(name) <= NAME_MAX) return name;
    const char *cut = name + NAME_MAX / 2, *rest = name + strlen(name) - NAME_MAX / 2;
    while (character_length(cut) == 0)
        cut--;
    while (character_length(rest) == 0)
        rest++;
    return format("%.*s%s", (int)(cut - name), name, rest);
}

// Creates the parent folders. Returns NULL for hidden files, macOS metadata, and very deep paths.
static const char *place_of(const char *name, const char *folder) {
    char *rest = format("%s", decode_name(name));
    const char *place = folder;
    int depth = 0;
    for (const char *part; (part = strsep(&rest, "/\\"));) {
        if (!part[strspn(part, ".")]) continue;
        if (*part == '.' || strcmp(part, "__MACOSX") == 0 || depth++ > DEEPEST_FOLDER + 1)
            return NULL;
        mkdir(place, 0700);
        place = format("%s/%s", place, shortened(part));
    }
    return depth > 0 ? place : NULL;
}

// Keep one byte more than the limit, so that the reader can tell that the file is too large.
static long long bytes_to_keep(const char *name) {
    return is_archive_name(name) ? STUDENT_BYTES + 1 : LARGEST_SOURCE + 1;
}

static const char *copy_data(struct archive *archive, int file, const char *path,
                             long long *copied) {
    char block[1 << 16];
    for (long long most = bytes_to_keep(basename(path)); *copied < most;) {
        ssize_t count = archive_read_data(archive, block, sizeof block);
        if (count < 0) return format("it is damaged (%s)", archive_error_string(archive));
        if (count == 0) break;
        errno = ENOSPC; // which a short write does not say
        if (write(file, block, (size_t)count) != count) return unwritable(path);
        *copied += count;
    }
    return NULL;
}

static const char *unpack_entry(struct archive *archive, struct archive_entry *entry,
                                const char *folder, Allowance *allowance) {
    // A zip has an index, so skipping an entry costs nothing.
    bool skips_freely = allowance->is_download && archive_format(archive) == ARCHIVE_FORMAT_ZIP;
    long long declared = skips_freely ? 0 : archive_entry_size(entry), copied = 0;
    if (--allowance->entries < 0 || declared > allowance->bytes) return too_large(allowance);
    if (archive_entry_is_encrypted(entry)) return "it is locked with a password";
    const char *name = archive_entry_pathname(entry);
    if (!name) return "a name in it cannot be read";
    const char *path = place_of(name, folder), *problem = NULL;
    bool is_folder = archive_entry_filetype(entry) == AE_IFDIR || matches("[/\\]$", name);
    if (path && is_folder) {
        mkdir(path, 0700);
    } else if (path) {
        unlink(path); // of two entries with one name, the later counts
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
            return mkfifo(path, 0600) == 0 ? NULL : unwritable(path);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (file < 0) return unwritable(path);
        problem = copy_data(archive, file, path, &copied);
        struct timespec changed = {archive_entry_mtime(entry), 0};
        futimens(file, (struct timespec[]){changed, changed});
        if (close(file) != 0) return unwritable(path);
    }
    allowance->bytes -= copied > declared ? copied : declared;
    return allowance->bytes < 0 ? too_large(allowance) : problem;
}

// A truncated download can look like a valid zip, namely the last student's zip inside it. A
// complete zip ends with a 22-byte record, whose last two bytes give the length of a final comment.
static bool ends_as_zip(const char *path, off_t size) {
    static unsigned char tail[22 + 0xffff];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length =
        pread(file, tail, sizeof tail, size > (off_t)sizeof tail ? size - (off_t)sizeof tail : 0);
    if (file >= 0) close(file);
    for (ssize_t at = length - 22; at >= 0; at--)
        if (memcmp(tail + at, "PK\5\6", 4) == 0)
            return at + 22 + tail[at + 20] + 256 * tail[at + 21] == length;
    return false;
}

const char *unpack(const char *path, const char *folder, Allowance *allowance) {
    struct stat about = {0};
    if (stat(path, &about) == 0 && about.st_size > allowance->bytes) return too_large(allowance);
    struct archive *archive = archive_read_new();
    if (!archive) die("out of memory");
    // Only some formats are enabled. Others accept any text as an archive or run external programs,
    // and the streaming zip reader does not report a truncated file.
    // A new format also needs its extension in ARCHIVE_ENDING, in file_names.c.
    int (*const supports[])(struct archive *) = {
        archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_format_7zip,         archive_read_support_format_rar,
        archive_read_support_format_rar5,         archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2,        archive_read_support_filter_xz,
        archive_read_support_filter_zstd};
    for (size_t i = 0; i < COUNT_OF(supports); i++)
        supports[i](archive);
    const char *problem = NULL;
    struct archive_entry *entry = NULL;
    int status = archive_read_open_filename(archive, path, 1 << 16);
    while (!problem && (status == ARCHIVE_OK || status == ARCHIVE_WARN)) {
        stop_if_interrupted();
        if (entry) problem = unpack_entry(archive, entry, folder, allowance);
        if (!problem) status = archive_read_next_header(archive, &entry);
    }
    if (!problem && status != ARCHIVE_EOF)
        problem = format("it is damaged, or no archive (%s)", archive_error_string(archive));
    if (!problem && allowance->is_download && archive_format(archive) == ARCHIVE_FORMAT_ZIP &&
        !ends_as_zip(path, about.st_size))
        problem = "it is damaged: its end is missing. Download it again";
    archive_read_free(archive);
    return problem;
}
