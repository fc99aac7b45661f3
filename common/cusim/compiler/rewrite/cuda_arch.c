/*
 * nvcc compiles a file twice: for the host, and with __CUDA_ARCH__ for the device. cusimcc
 * preprocesses it twice, but compiles it once. So it pairs the declarations of the two passes, and
 * where they differ, it merges the device's version into the host's source. Action shows how.
 */
#include <stdlib.h>
#include <string.h>

#include "rewrite.h"

#define DEVICE_PREFIX "cusim_device_"

typedef enum {
    KEEP,
    REPLACE, /**< Only the device uses it, so the device's version replaces the host's. */
    BRANCH,  /**< A function gets both bodies, and tests which side is running. */
    COPY,    /**< The device's version is added under a new name, which device code then uses. */
    HOST_FUNCTION /**< Only the device lambdas inside it are merged. */
} Action;

/** A declaration in the two passes. Its `start` is NONE in a pass that lacks it. */
typedef struct {
    Declaration host, device;
    size_t insert_after; /**< The host's token after which the device's version belongs. */
    size_t parent;       /**< The index of the pair of the class around it, or NONE. */
    Action action;
} Pair;

typedef struct {
    Source *host, *device;
    Pair *pairs;
    size_t count;
    HashTable renamed;
} Merge;

static const Declaration ABSENT = {.start = NONE, .parameters = NONE, .body = NONE, .scope = NONE};

// `std::is_same<A, B>::value` and `::min(a, b)` belong to a library, whatever the user declares.
static bool is_renamed(const Merge *merge, size_t at) {
    const Source *source = merge->device;
    if (!get_name(&merge->renamed, text_at(source, at))) return false;
    size_t first = at;
    while (is(source, first - 1, "::") && is(source, first - 2, ">"))
        first = template_arguments_start(source, first - 2) - 1;
    if (!is(source, first - 1, "::")) return true;
    bool is_global = !is_word(source, first - 2) || is(source, first - 2, "return");
    return !is(source, first - 2, "std") && !(is_global && is(source, at + 1, "("));
}

// The tokens of a range as one string to compare. A heading leaves out what is not part of a type.
static char *fingerprint(const Merge *merge, const Source *source, size_t first, size_t end,
                         bool is_heading) {
    Text text = {0};
    append_text(&text, " ");
    for (size_t at = first; at < end && at < source->count; at++) {
        if (is_heading && is(source, at, "__launch_bounds__ __attribute__"))
            at = skip(source, at + 1) - 1;
        else if (!is_heading || !is(source, at, "__host__ __device__ inline static __restrict__"))
            append_text(&text, source == merge->device && is_renamed(merge, at) ? "@%s " : "%s ",
                        text_at(source, at));
    }
    return text.bytes;
}

static size_t heading_end(const Declaration *declaration) {
    return declaration->body != NONE    ? declaration->body
           : declaration->scope != NONE ? declaration->scope
                                        : declaration->end;
}

static bool differs(const Merge *merge, const Pair *pair, bool in_heading) {
    const Declaration *host = &pair->host, *device = &pair->device;
    return strcmp(fingerprint(merge, merge->host, host->start,
                              in_heading ? heading_end(host) : host->end, in_heading),
                  fingerprint(merge, merge->device, device->start,
                              in_heading ? heading_end(device) : device->end, in_heading)) != 0;
}

static bool is_same_line(const Merge *merge, size_t host_at, size_t device_at) {
    const Token *host = token_at(merge->host, host_at),
                *device = token_at(merge->device, device_at);
    return host->line == device->line && host->file == device->file;
}

// They pair up if they begin or end on the same line, or are one function written twice.
static bool is_pair(const Merge *merge, const Pair *pair) {
    const Declaration *host = &pair->host, *device = &pair->device;
    return host->name == device->name && (host->scope == NONE) == (device->scope == NONE) &&
           (is_same_line(merge, host->start, device->start) ||
            is_same_line(merge, host->end - 1, device->end - 1) ||
            (host->body != NONE && device->body != NONE && host->space == device->space &&
             !differs(merge, pair, true)));
}

// The declarations of the scope that starts at `at`, without those from system headers.
static Declaration *list_scope(const Source *source, size_t at, size_t limit, size_t *count) {
    Declaration *list = NULL;
    while (at < limit && at < source->count) {
        Declaration each = parse_declaration(source, at, limit);
        if (each.end <= limit && !source->tokens[each.end - 1].in_system_header)
            APPEND(list, *count, each);
        at = each.end;
    }
    return list;
}

static void pair_scope(Merge *merge, size_t host_at, size_t host_limit, size_t device_at,
                       size_t device_limit, size_t parent) {
    size_t host_count = 0, device_count = 0, next_host = 0, next_device = 0;
    Declaration *hosts = list_scope(merge->host, host_at, host_limit, &host_count);
    Declaration *devices = list_scope(merge->device, device_at, device_limit, &device_count);
    for (size_t d = 0; d <= device_count; d++) { // the last round takes what is left over
        size_t h = d < device_count ? next_host : host_count;
        while (h < host_count && !is_pair(merge, &(Pair){.host = hosts[h], .device = devices[d]}))
            h++;
        if (h == host_count && d < device_count) continue;
        size_t before = h > next_host    ? hosts[h - 1].end
                        : h < host_count ? hosts[h].start
                                         : host_limit;
        while (next_host < h)
            APPEND(merge->pairs, merge->count,
                   (Pair){hosts[next_host++], ABSENT, NONE, parent, KEEP});
        while (next_device < d)
            APPEND(merge->pairs, merge->count,
                   (Pair){ABSENT, devices[next_device++], before - 1, parent, KEEP});
        if (d == device_count) break;
        Declaration host = hosts[next_host++], device = devices[next_device++];
        APPEND(merge->pairs, merge->count, (Pair){host, device, host.end - 1, parent, KEEP});
        if (host.scope != NONE)
            pair_scope(merge, host.scope + 1, merge->host->tokens[host.scope].partner,
                       device.scope + 1, merge->device->tokens[device.scope].partner,
                       host.is_class ? merge->count - 1 : NONE);
    }
    free(hosts);
    free(devices);
}

static void rename_word(Merge *merge, size_t at) {
    if (is_word(merge->device, at) && !is(merge->device, at, "operator"))
        put_name(&merge->renamed, text_at(merge->device, at), merge);
}

// names = function's NAME
//       | (("struct" | "class" | "union" | "enum" "class"?) NAME? ... "{" ... "}")? declarators
// The enumerators of a plain enum count too.
static void rename_declared(Merge *merge, const Declaration *declaration) {
    const Source *source = merge->device;
    size_t at = declaration->start, end = declaration->end - 1;
    if (declaration->parameters != NONE) {
        rename_word(merge, declaration->name_at);
        return;
    }
    if (is(source, at, "template")) at = skip_specifier(source, at + 1);
    size_t open = find(source, at, end, "{ ="),
           keyword = find(source, at, open, "struct class union enum");
    if (keyword < open && is(source, open, "{")) {
        size_t name = keyword + 1, close = source->tokens[open].partner;
        while (is(source, name, "class struct alignas __attribute__"))
            name = is(source, name, "class struct") ? name + 1 : skip_specifier(source, name);
        rename_word(merge, name);
        bool is_plain_enum = is(source, keyword, "enum") && name == keyword + 1;
        for (at = open; is_plain_enum && at < close; at = find(source, at + 1, close, ","))
            rename_word(merge, at + 1);
        at = close + 1;
    }
    for (at = declared_name(source, at, end); at != NONE; at = next_declared_name(source, at, end))
        rename_word(merge, at);
}

static bool is_device_only(const Declaration *declaration) {
    return declaration->space == DEVICE || declaration->space == KERNEL;
}

// Whether an #else has given the host something of the same name, which the host needs.
static bool has_host_alternative(const Merge *merge, const Declaration *device) {
    for (const Pair *each = merge->pairs; each < merge->pairs + merge->count; each++)
        if (each->device.start == NONE && each->host.name == device->name &&
            !is_device_only(&each->host))
            return true;
    return false;
}

// A constexpr function is copied, because a constant expression cannot test which side runs it.
static Action action_for_function(const Merge *merge, const Pair *pair) {
    const Declaration *device = &pair->device;
    if (device->space == HOST && !device->is_constexpr) return HOST_FUNCTION;
    if (pair->host.start == NONE) return has_host_alternative(merge, device) ? COPY : REPLACE;
    bool is_special = starts_with(device->name, "operator") ||
                      get_name(&merge->device->type_names, device->name); // a constructor
    return differs(merge, pair, true) || (device->is_constexpr && !is_special) ? COPY : BRANCH;
}

static Action choose_action(Merge *merge, const Pair *pair) {
    const Declaration *host = &pair->host, *device = &pair->device;
    bool has_host = host->start != NONE, has_device = device->start != NONE;
    const Declaration *either = has_device ? device : host;
    const Source *source = has_device ? merge->device : merge->host;
    if (!differs(merge, pair, false)) return KEEP;
    if (is_device_only(either) &&
        (has_host ? is_device_only(host) : !has_host_alternative(merge, device)))
        return REPLACE;
    if (either->parameters != NONE) return has_device ? action_for_function(merge, pair) : KEEP;
    if (has_host && device->scope != NONE)
        return device->is_class && differs(merge, pair, true) ? COPY : KEEP;
    if (has(source, either->start, either->end, "static_assert friend") ||
        either->end == either->start + 1)
        return KEEP;
    if (device->scope != NONE && !device->is_class) return REPLACE; // a namespace under #ifdef
    bool is_type =
        has(source, either->start, either->end, "typedef using enum") || either->is_class;
    if (pair->parent != NONE && !is_type && !has(source, either->start, either->end, "static")) {
        rename_declared(merge, &merge->pairs[pair->parent].device); // the class's layout differs
        return KEEP;
    }
    bool is_constant = has(source, either->start, either->end, "const constexpr");
    if (is(source, either->start, "using") && !has(source, either->start, either->end, "="))
        return has_device && !is(source, either->start + 1, "namespace") && has_host ? COPY
               : has_host                                                            ? KEEP
                                                                                     : REPLACE;
    return has_device && (is_type || is_constant || is_device_only(device)) ? COPY : KEEP;
}

// The device's text of a range, on its own lines. A last marker returns to the host's token.
static char *excerpt(const Merge *merge, size_t first, size_t end, size_t host_at) {
    const Token *from = &merge->device->tokens[first], *back = &merge->host->tokens[host_at];
    return format("\n# %d \"%s\"\n%s\n# %d \"%s\"\n", from->line, from->file,
                  edited_range(merge->device, first, end).bytes, back->line, back->file);
}

static void add_branch(const Merge *merge, size_t host_body, size_t device_body) {
    size_t host_end = skip(merge->host, host_body), device_end = skip(merge->device, device_body);
    if (strcmp(fingerprint(merge, merge->host, host_body, host_end, false),
               fingerprint(merge, merge->device, device_body, device_end, false)) == 0)
        return;
    replace(merge->host, host_body,
            "{ if (!__builtin_is_constant_evaluated() && cusim_in_kernel()) %s else {",
            excerpt(merge, device_body, device_end, host_body));
    add_after(merge->host, host_end - 1, "}");
}

// Merges the lambda or local method whose keyword is at `at` with the host's next one.
static void merge_lambda(const Merge *merge, size_t at, size_t *host_at, size_t host_end) {
    Source *host = merge->host;
    size_t keyword = *host_at, body = device_body(merge->device, at);
    while (keyword < host_end &&
           !(is_same_line(merge, keyword, at) && device_body(host, keyword) != NONE))
        keyword++;
    if (keyword >= host_end) return;
    size_t host_body = device_body(host, keyword);
    *host_at = skip(host, host_body);
    if (is(host, keyword - 1, "__host__") || is(host, keyword + 1, "__host__")) {
        add_branch(merge, host_body, body);
    } else {
        erase(host, keyword, *host_at);
        replace(host, keyword, "%s", excerpt(merge, at, skip(merge->device, body), keyword));
    }
}

// A host function has only one version, so its local constants and the template arguments of its
// launches cannot have another value on the device.
static void merge_host_function(const Merge *merge, const Pair *pair) {
    const Source *device = merge->device;
    const char *on_host = fingerprint(merge, merge->host, pair->host.body, pair->host.end, false);
    Text differing = {0}; // the names of the local constants that differ
    append_text(&differing, "%s", "");
    size_t host_at = pair->host.body;
    for (size_t at = pair->device.body; at < pair->device.end; at++) {
        size_t first = at, end = at, body = device_body(device, at);
        if (is(device, at, "const constexpr typedef using") && is(device, at - 1, "; { } static")) {
            size_t semicolon = find(device, at, pair->device.end, ";");
            if (!strstr(on_host, fingerprint(merge, device, at, semicolon, false)))
                append_text(&differing, "%s ",
                            text_at(device, declared_name(device, at, semicolon)));
        } else if (body != NONE) {
            merge_lambda(merge, at, &host_at, pair->host.end);
            end = skip(device, body);
            at = end - 1;
        } else if (starts_launch(device, at) && is(device, at - 1, ">")) {
            first = template_arguments_start(device, at - 1);
        }
        if (mentions(device, first, end, differing.bytes) ||
            (body == NONE && first < end &&
             !strstr(on_host, fingerprint(merge, device, first, end, false))))
            set_error(merge->device, first,
                      "__CUDA_ARCH__ gives this another value on the device than on the host\n"
                      "  Test __CUDA_ARCH__ inside the kernel or the lambda.");
    }
}

static void erase_keyword(Source *source, const Declaration *declaration, const char *keyword) {
    size_t at = find(source, declaration->start, heading_end(declaration), keyword);
    erase(source, at, at + 1);
}

static void apply(const Merge *merge, const Pair *pair) {
    const Declaration *host = &pair->host, *device = &pair->device;
    bool has_both = host->start != NONE && device->start != NONE;
    if (has_both && device->space == KERNEL && differs(merge, pair, true))
        set_unsupported(merge->host, host->name_at,
                        "kernel parameters that depend on __CUDA_ARCH__", host->name);
    if (host->space == HOST_DEVICE && get_name(&merge->renamed, host->name))
        erase_keyword(merge->host, host, "__device__"); // device code uses the copy
    if (pair->action == HOST_FUNCTION && host->body != NONE && device->body != NONE)
        merge_host_function(merge, pair);
    if (pair->action == BRANCH && host->space != HOST_DEVICE && device->space != HOST) {
        size_t at = host->start; // a macro gives the function its keywords only on the device
        if (is(merge->host, at, "template")) at = skip_specifier(merge->host, at + 1);
        if (at < host->end)
            replace(merge->host, at, "__host__ __device__ %s", text_at(merge->host, at));
    }
    if (pair->action == BRANCH && host->body != NONE && device->body != NONE)
        add_branch(merge, host->body, device->body);
    if (pair->action == REPLACE) erase(merge->host, host->start, host->end);
    if ((pair->action == REPLACE || pair->action == COPY) && device->start != NONE &&
        pair->insert_after < merge->host->count) {
        erase_keyword(merge->device, device, "__host__");
        add_after(merge->host, pair->insert_after, "%s",
                  excerpt(merge, device->start, device->end, pair->insert_after));
    }
}

// The members of a class that is copied or replaced go with it.
static bool moves_with_class(const Merge *merge, const Pair *pair) {
    while (pair->parent != NONE)
        if ((pair = &merge->pairs[pair->parent])->action != KEEP) return true;
    return false;
}

void merge_device_pass(Source *host, Source *device) {
    Merge merge = {.host = host, .device = device};
    pair_scope(&merge, 0, host->count, 0, device->count, NONE);
    if (!host->error) host->error = device->error;
    if (!merge.pairs) return;
    // A declaration that uses a renamed one differs too, so repeat until no name is added.
    for (size_t known = NONE; known != merge.renamed.count;) {
        known = merge.renamed.count;
        for (Pair *pair = merge.pairs; pair < merge.pairs + merge.count; pair++) {
            pair->action = moves_with_class(&merge, pair) ? KEEP : choose_action(&merge, pair);
            if (pair->action == COPY) rename_declared(&merge, &pair->device);
        }
    }
    for (size_t at = 0; at < device->count; at++)
        if (is_renamed(&merge, at)) replace(device, at, DEVICE_PREFIX "%s", text_at(device, at));
    for (const Pair *pair = merge.pairs; pair < merge.pairs + merge.count; pair++)
        if (!moves_with_class(&merge, pair)) apply(&merge, pair);
    free(merge.pairs);
}
