#include "flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/version.h"
#include "diagnose/unsupported.h"
#include "process.h"

static const char HELP[] =
    "usage: cusimcc [--fast] [nvcc's flags] FILE... [-o PROGRAM]\n"
    "\n"
    "Builds CUDA programs to run on the CPU. A program built this way stops at its first bug,\n"
    "and names the file and line.\n"
    "\n"
    "  --fast                  no checks: optimised, and on all cores\n"
    "  -o -c -I -D -U -L -l    as for nvcc, and so are -O, -g, -std, -Xcompiler, -rdc and -run\n"
    "  -shared -lib -dlink     as for nvcc; a library and its program need the same mode\n"
    "  -arch -gencode          the simulated card: sm_80 unless told, and sm_90a for wgmma\n"
    "  -lineinfo -Xptxas ...   other flags about the GPU's code change nothing\n"
    "  --version               print the version\n"
    "  -v                      show the compiler's commands\n"
    "\n"
    "While a program runs, CUSIM_MEMORY=64M sets the size of the card (8G otherwise).\n";

static const char GPU_SWITCHES[] =
    "-lineinfo --generate-line-info -use_fast_math --use_fast_math -extended-lambda "
    "--extended-lambda -expt-extended-lambda --expt-extended-lambda "
    "-m64 -res-usage --resource-usage -Wno-deprecated-gpu-targets "
    "-allow-unsupported-compiler --allow-unsupported-compiler -forward-unknown-to-host-compiler "
    "--forward-unknown-to-host-compiler -lcudart -lcudart_static -lcudadevrt -lcuda -lnvToolsExt "
    "-lcublas -lcublasLt";

static const char OTHER_IGNORED_SWITCHES[] =
    "-keep --keep -save-temps --save-temps -src-in-ptx --source-in-ptx -dlto -restrict --restrict "
    "-extra-device-vectorization --extra-device-vectorization -no-compress --no-compress -link "
    "--link -dw --device-w";

static const char GPU_SETTINGS[] =
    "-code --gpu-code -Xptxas --ptxas-options "
    "-Xnvlink -Xcudafe -ccbin --compiler-bindir -cudart --cudart -maxrregcount --maxrregcount "
    "-fmad --fmad -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -t --threads "
    "-diag-suppress "
    "--diag-suppress -Werror --Werror -m --machine -keep-dir --keep-dir -Xfatbin -dopt --dopt "
    "-split-compile --split-compile -diag-warn --diag-warn";

// If `**words` is one of `names`, returns its value: `-I dir`, `-I=dir` or, with one letter,
// `-Idir`. Leaves `*words` at the last word used.
static const char *value_of(char ***words, const char *names) {
    const char *word = **words;
    size_t length = strcspn(word, "=");
    if (is_one_of(intern(word, length), names)) {
        if (word[length] == '=') return word + length + 1;
        if (!*++*words) die("%s needs a value", word);
        return **words;
    }
    return word[1] && strchr("IDULOlot", word[1]) && is_one_of(intern(word, 2), names) ? word + 2
                                                                                       : NULL;
}

static void add_each(List *list, const char *prefix, const char *items) {
    char *rest = format("%s", items);
    for (const char *item; (item = strsep(&rest, ", "));) {
        if (*item && prefix) add_item(list, prefix);
        if (*item) add_item(list, item);
    }
}

static bool read_switch(Flags *flags, const char *word) {
    if (is_one_of(word, "-h --help")) exit(fputs(HELP, stdout) == EOF);
    if (is_one_of(word, "-V --version"))
        exit(puts("cusimcc " COURSE_VERSION ", which simulates CUDA 13.0") == EOF);
    if (is_one_of(word, "-ptx --ptx -cubin --cubin -fatbin --fatbin"))
        exit_unsupported("a GPU's machine code", word);
    if (is_one_of(word, "--fast"))
        flags->is_fast = true;
    else if (is_one_of(word, "-c --compile"))
        flags->compile_only = true;
    else if (is_one_of(word, "-dc --device-c"))
        flags->compile_only = flags->relocatable = true;
    else if (is_one_of(word, "-expt-relaxed-constexpr --expt-relaxed-constexpr"))
        flags->relaxed_constexpr = true;
    else if (is_one_of(word, "-shared --shared"))
        flags->product = SHARED_LIBRARY;
    else if (is_one_of(word, "-lib --lib"))
        flags->product = STATIC_LIBRARY;
    else if (is_one_of(word, "-dlink --device-link"))
        flags->product = DEVICE_LINK;
    else if (is_one_of(word, "--shared-runtime"))
        flags->product = SHARED_RUNTIME;
    else if (is_one_of(word, "-run --run"))
        flags->then_run = true;
    else if (is_one_of(word, "-v --verbose"))
        flags->is_verbose = true;
    else if (is_one_of(word, "-g --debug -G --device-debug"))
        add_item(&flags->compile, "-g");
    else if (is_one_of(word, "-w --disable-warnings"))
        add_item(&flags->every_step, "-w");
    else if (is_one_of(word, "-MD -MMD -MP"))
        add_item(&flags->dependencies, word);
    else if (is_one_of(word, "-M -MM"))
        add_item(&flags->dependencies, word), flags->dependencies_only = true;
    else
        return is_one_of(word, GPU_SWITCHES) || is_one_of(word, OTHER_IGNORED_SWITCHES);
    return true;
}

// Makefiles often name the toolkit's headers, which would then be found before the simulator's.
static bool is_toolkit_folder(const char *folder) {
    return access(format("%s/crt/host_defines.h", folder), F_OK) == 0;
}

static bool read_path_or_macro(Flags *flags, char ***words) {
    static const char *const for_preprocessor[][2] = {{"-I", "-I --include-path"},
                                                      {"-D", "-D --define-macro"},
                                                      {"-U", "-U --undefine-macro"},
                                                      {"-isystem", "-isystem --system-include"},
                                                      {"-include", "-include --pre-include"}};
    const char *value = NULL;
    for (size_t i = 0; i < COUNT_OF(for_preprocessor) && !value; i++)
        if ((value = value_of(words, for_preprocessor[i][1])) && !is_toolkit_folder(value))
            ADD(&flags->preprocess, for_preprocessor[i][0], value);
    if (value) return true;
    if ((value = value_of(words, "-MF")))
        ADD(&flags->dependencies, "-MF", value);
    else if ((value = value_of(words, "-MT")))
        ADD(&flags->dependencies, "-MT", value);
    else if ((value = value_of(words, "-L --library-path")))
        ADD(&flags->link, "-L", value);
    else if ((value = value_of(words, "-l --library"))) {
        char *rest = format("%s", value);
        for (const char *name; (name = strsep(&rest, ","));) {
            if (is_one_of(format("-l%s", name), GPU_SWITCHES)) continue;
            if (unsupported_feature(name)) exit_unsupported(unsupported_feature(name), name);
            ADD(&flags->link, "-l", name);
        }
    }
    return value != NULL;
}

// Of several architectures, the newest is taken, unless it is newer than all that is simulated.
// `native` and `all` leave the default.
static void read_architecture(Flags *flags, const char *value) {
    const char *underscore = strchr(value, '_');
    char *end = NULL;
    int capability = underscore ? (int)strtol(underscore + 1, &end, 10) : 0;
    if (capability == 0) return;
    bool is_better = flags->capability > 90 ? capability < flags->capability
                                            : capability > flags->capability && capability <= 90;
    if (flags->capability == 0 || is_better) flags->is_specific = false;
    if (flags->capability == 0 || is_better) flags->capability = capability;
    flags->is_specific |= capability == flags->capability && *end == 'a';
}

static bool read_setting(Flags *flags, char ***words) {
    const char *value = NULL;
    if ((value = value_of(words, "-odir --output-directory")))
        flags->object_folder = value;
    else if ((value = value_of(words, "-o --output-file")))
        flags->output = value;
    else if ((value = value_of(words, "-O --optimize")))
        add_item(&flags->compile, format("-O%s", value));
    else if ((value = value_of(words, "-std --std")))
        flags->standard = value;
    else if ((value = value_of(words, "-arch --gpu-architecture -gencode --generate-code")))
        read_architecture(flags, value);
    else if ((value = value_of(words, "-x --x")))
        flags->all_are_cuda = strcmp(value, "cu") == 0;
    else if ((value = value_of(words, "-rdc --relocatable-device-code")))
        flags->relocatable = strcmp(value, "true") == 0;
    else if ((value = value_of(words, "-Xcompiler --compiler-options")))
        add_each(&flags->every_step, NULL, value);
    else if ((value = value_of(words, "-Xlinker --linker-options")))
        add_each(&flags->link, "-Xlinker", value);
    else if ((value = value_of(words, "-default-stream --default-stream"))) {
        if (strcmp(value, "per-thread") == 0)
            add_item(&flags->preprocess, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
    } else
        value = value_of(words, GPU_SETTINGS);
    return value != NULL;
}

Flags read_flags(char **words) {
    Flags flags = {0};
    for (; *words; words++) {
        const char *word = *words;
        if (word[0] != '-')
            add_item(&flags.inputs, word);
        else if (read_switch(&flags, word) || read_setting(&flags, &words) ||
                 read_path_or_macro(&flags, &words))
            continue;
        else if (starts_with(word, "-W") || starts_with(word, "-f") || is_one_of(word, "-pthread"))
            add_item(&flags.every_step, word);
        else
            die("unknown flag %s. See cusimcc --help", word);
    }
    if (flags.product == SHARED_LIBRARY) add_item(&flags.every_step, "-fPIC");
    if (flags.inputs.count == 0) die("no input file. See cusimcc --help");
    if (flags.compile_only && flags.output && flags.inputs.count > 1)
        die("-c with -o takes one input file");
    return flags;
}
