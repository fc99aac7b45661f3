#include "safe_text.h"

#include <locale.h>
#include <stdbool.h>

#include "fail.h"

static const char REPLACEMENT[] = "\xef\xbf\xbd";

static bool is_safe(wchar_t code) {
    return code == '\n' || code == '\t' || (code >= ' ' && code < 0x7f) ||
           (code >= 0xa0 && code <= 0x10ffff);
}

void print_safely(SafeText *text, const char *bytes, size_t count) {
    static locale_t utf8;
    if (!utf8) utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!utf8) exit_with_error(EXIT_FAILURE, "this system has no locale C.UTF-8");
    locale_t previous = uselocale(utf8);
    for (size_t i = 0; i < count; i++) {
        bool was_inside = !mbsinit(&text->state);
        wchar_t code = 0;
        size_t used = mbrtowc(&code, &bytes[i], 1, &text->state);
        if (used == (size_t)-2) continue;
        if (used == (size_t)-1 && was_inside) i--; // this byte may start the next character
        text->state = (mbstate_t){0};
        if (used != (size_t)-1 && is_safe(code))
            fprintf(text->file, "%lc", (wint_t)code);
        else
            fputs(REPLACEMENT, text->file);
    }
    uselocale(previous);
    fflush(text->file);
}

void end_safe_text(SafeText *text) {
    fprintf(text->file, "%s\n", mbsinit(&text->state) ? "" : REPLACEMENT);
    text->state = (mbstate_t){0};
}
