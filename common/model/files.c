#include "files.h"

#include <sys/mman.h>

#include "input_file.h"
#include "safe_text.h"

void refuse_file(const char *path, const char *format, ...) {
    char reason[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);

    fflush(stdout);
    fprintf(stderr, "error: cannot use '%s': ", path);
    SafeText text = {.file = stderr};
    print_safely(&text, reason, strlen(reason));
    end_safe_text(&text);
    exit(EXIT_FAILURE);
}

void refuse_setting(const char *path, const char *name, const json_t *value) {
    refuse_file(path, "%.60s = %.200s is not implemented", name,
                value ? json_dumps(value, JSON_ENCODE_ANY) : "null");
}

void require_setting(const char *path, const json_t *object, const char *name, const char *json) {
    json_t *value = json_object_get(object, name), *usual = json_loads(json, JSON_DECODE_ANY, NULL);
    if (value && !json_is_null(value) && !json_equal(value, usual))
        refuse_setting(path, name, value);
    json_decref(usual);
}

bool is_unset(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return !value || json_is_null(value) || json_is_false(value);
}

const char *string_in(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

char *path_in(const char *folder, const char *name) {
    char *path = resize_array(NULL, strlen(folder) + strlen(name) + 2, 1);
    sprintf(path, "%s/%s", folder, name);
    return path;
}

const char *map_file(const char *path, size_t *bytes) {
    FILE *file = open_input(path);
    *bytes = file_bytes(path);
    const char *start = mmap(NULL, *bytes, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    if (start == MAP_FAILED) refuse_input(path, strerror(errno));
    fclose(file);
    return start;
}

json_t *parse_object(const char *path, const char *text, size_t bytes) {
    json_error_t error;
    json_t *object = json_loadb(text, bytes, JSON_REJECT_DUPLICATES, &error);
    if (!object) refuse_file(path, "bad JSON in line %d: %s", error.line, error.text);
    if (!json_is_object(object)) refuse_file(path, "its JSON is not an object");
    return object;
}

json_t *read_object(const char *path) {
    size_t bytes;
    const char *text = map_file(path, &bytes);
    size_t mark = bytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; // Notepad adds it
    json_t *object = parse_object(path, text + mark, bytes - mark);
    munmap((void *)text, bytes);
    return object;
}

void *resize_array(void *array, size_t count, size_t element_bytes) {
    array = reallocarray(array, count ? count : 1, element_bytes);
    if (!array) exit_with_error(EXIT_FAILURE, "the model does not fit in host memory");
    return array;
}
