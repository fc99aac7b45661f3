#include "memory_limit.h"

#include "core/report.h"
#include "core/support.h"
#include "host_memory.h"

#define DEFAULT_LIMIT_BYTES ((size_t)4 << 30)
#define BYTES_BETWEEN_CHECKS ((size_t)32 << 20)

void require_host_memory(size_t bytes) {
    static size_t since_last_check;
    since_last_check += bytes;
    if (since_last_check < BYTES_BETWEEN_CHECKS) return;
    since_last_check = 0;
    if (available_host_bytes() < bytes + 3 * BYTES_BETWEEN_CHECKS) stop_too_large();
}

void track_checker_memory(ptrdiff_t bytes) {
    static size_t in_use, limit;
    if (limit == 0) limit = size_setting("CUSIM_CHECK_MEMORY", DEFAULT_LIMIT_BYTES);
    in_use += (size_t)bytes;
    if (in_use > limit) stop_too_large();
    if (bytes > 0) require_host_memory((size_t)bytes);
}
