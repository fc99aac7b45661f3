#include "encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "support.h"

Text convert(Text text, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1) return (Text){0};
    size_t space = 4 * text.length;
    char *start = allocate_zeroed(space + 1, 1), *end = start;
    bool is_valid = iconv(converter, &text.bytes, &text.length, &end, &space) != (size_t)-1;
    iconv_close(converter);
    if (is_valid) return (Text){.bytes = start, .length = (size_t)(end - start)};
    free(start);
    return (Text){0};
}

// Without a byte order mark, UTF-16 starts with an ASCII character: one of its two bytes is zero.
const char *declared_encoding(Text bytes) {
    if (bytes.length < 2) return NULL;
    const char *start = bytes.bytes;
    if (starts_with(start, "\xff\xfe") || (start[0] && !start[1])) return "UTF-16LE";
    return starts_with(start, "\xfe\xff") || (!start[0] && start[1]) ? "UTF-16BE" : NULL;
}

// Excel and Windows' zip folders use a code page without naming it. Statistical detectors, such as
// uchardet and ICU, misread text as short as a few names, so this only asks iconv what is valid.
const char *encoding_of(Text bytes) {
    static const char *const supported[] = {"UTF-8", "CP949", "CP1252"};
    const char *encoding = declared_encoding(bytes);
    for (size_t i = 0; i < COUNT_OF(supported) && !encoding; i++)
        if (convert(bytes, supported[i], "UTF-8").bytes) encoding = supported[i];
    return encoding;
}

const char *decode_name(const char *name) {
    Text bytes = {.bytes = (char *)name, .length = strlen(name)};
    const char *encoding = declared_encoding(bytes) ? NULL : encoding_of(bytes);
    return encoding ? composed(convert(bytes, encoding, "UTF-8").bytes) : name;
}
