/* Reading a model's JSON files, and refusing what they must not hold. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/** Exits with "cannot use PATH: ...". The message may quote the file, whatever is in it. */
__attribute__((noreturn, format(printf, 2, 3))) void refuse_file(const char *path,
                                                                 const char *format, ...);

/** Exits with the name and the value of a setting that is not implemented. */
__attribute__((noreturn)) void refuse_setting(const char *path, const char *name,
                                              const json_t *value);

/** Refuses the setting `name` of `object` unless it is absent, null, or equal to this JSON. */
void require_setting(const char *path, const json_t *object, const char *name, const char *json);

/** Whether `name` is absent from `object`, null or false. */
bool is_unset(const json_t *object, const char *name);

/** The string `name` of `object`, or "". */
const char *string_in(const json_t *object, const char *name);

char *path_in(const char *folder, const char *name);

/** Maps a file that is not empty into memory, for reading, or exits. */
const char *map_file(const char *path, size_t *bytes);

/** Parses a JSON object that comes from `path`, or exits. */
json_t *parse_object(const char *path, const char *text, size_t bytes);
json_t *read_object(const char *path);

/** Like realloc(), for `count` elements. It exits if there is no memory. */
void *resize_array(void *array, size_t count, size_t element_bytes);
