/* Preprocessing a CUDA file: once for the host and, if necessary, once for the device. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "diagnose/unsupported.h"
#include "rewrite/rewrite.h"
#include "steps.h"

// Asks the preprocessor for the headers that the file needs, found or not.
static void name_unsupported_header(const char *path) {
    const char *listing = temporary_path(".d");
    List command = host_compiler(CUDA);
    add_preprocessor_flags(&command, CUDA);
    ADD(&command, "-w", "-M", "-MG", path, "-MF", listing);
    if (access(path, R_OK) != 0 || run(&command) != 0) return;
    char *rest = read_file(listing, SIZE_MAX).bytes;
    for (const char *name; (name = strsep(&rest, " \n"));)
        if (!ends_with(name, ":") && (access(name, F_OK) != 0 || starts_with(name, "/usr/")))
            refuse_header(name);
}

static void add_device_macros(List *command) {
    int capability = flags.capability ? flags.capability : DEFAULT_CAPABILITY;
    ADD(command, format("-D__CUDA_ARCH__=%d0", capability), "-w");
    if (flags.is_specific)
        ADD(command, format("-D__CUDA_ARCH_FEAT_SM%d_ALL", capability),
            format("-D__CUDA_ARCH_SPECIFIC__=%d0", capability));
}

static Source preprocess(const char *path, bool for_device) {
    const char *output = temporary_path(".ii");
    List command = host_compiler(CUDA);
    add_preprocessor_flags(&command, CUDA);
    if (for_device)
        add_device_macros(&command);
    else
        add_dependency_flags(&command);
    ADD(&command, "-E", path, "-o", output);
    if (run(&command) != 0) {
        name_unsupported_header(path);
        exit(EXIT_FAILURE);
    }
    Text text = read_file(output, SIZE_MAX);
    if (!text.bytes) die("cannot read %s", output);
    refuse_toolkit_headers(text.bytes);
    return read_source(text);
}

// Whether any of the user's files has __CUDA_ARCH__ in it.
static bool mentions_architecture(const Source *source) {
    HashTable seen = {0};
    for (const Token *token = source->tokens; token < source->tokens + source->count; token++) {
        if (token->in_system_header || get_name(&seen, token->file)) continue;
        put_name(&seen, token->file, token);
        Text text = read_file(token->file, SIZE_MAX); // it fails if the name has escapes
        if (text.bytes ? memmem(text.bytes, text.length, "__CUDA_ARCH_", 12) != NULL
                       : strchr(token->file, '\\') != NULL)
            return true;
    }
    return false;
}

Source preprocess_cuda(const char *path) {
    Source host = preprocess(path, false);
    if (!mentions_architecture(&host)) return host;
    Source device = preprocess(path, true);
    merge_device_pass(&host, &device);
    return host.error ? host : read_source(edited_text(&host));
}
