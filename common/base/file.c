#include "file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Text read_descriptor(int descriptor, size_t limit) {
    Text text = {0};
    char block[4096];
    for (;;) {
        size_t remaining = limit - text.length;
        ssize_t count =
            read(descriptor, block, remaining < sizeof block ? remaining : sizeof block);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) {
            free(text.bytes);
            return (Text){0};
        }
        append_bytes(&text, block, (size_t)count);
        if (count == 0) return text;
    }
}

Text read_file(const char *path, size_t limit) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return (Text){0};
    Text text = read_descriptor(descriptor, limit);
    close(descriptor);
    return text;
}

static bool write_and_close(FILE *file, const char *bytes, size_t length) {
    if (!file) return false;
    bool is_written = fwrite(bytes, 1, length, file) == length;
    return fclose(file) == 0 && is_written;
}

bool write_file(const char *path, const char *bytes, size_t length) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    if (exists && (!S_ISREG(old.st_mode) || starts_with(path, "/dev/std")))
        return write_and_close(fopen(path, "we"), bytes, length);

    char *target = exists ? realpath(path, NULL) : NULL; // a symbolic link stays a link
    if (target) path = target;
    char *temporary = format("%s.%d.partial", path, (int)getpid());
    FILE *file = fopen(temporary, "we");
    if (file && exists) fchmod(fileno(file), old.st_mode); // a private file stays private
    bool is_replaced = write_and_close(file, bytes, length) && rename(temporary, path) == 0;
    int error = errno;
    if (!is_replaced) unlink(temporary);
    free(temporary);
    free(target);
    errno = error;
    return is_replaced;
}
