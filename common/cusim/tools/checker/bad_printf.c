/* Reports a format specifier that printf does not support in device code. */
#include "findings.h"

void check_bad_format(const char *format, size_t length, CusimSite site) {
    Report report = error_at(site, "bad-printf",
                             "a kernel's printf has no %.*s, so a GPU prints garbage from there on",
                             (int)length, format);
    stop_at_finding(&report,
                    "Usual cause: %zu for a size_t, where a kernel needs %lu, or %llu and a cast. "
                    "It has the sizes h, l and ll, and the types cdiouxXpeEfgGaAs.");
}
