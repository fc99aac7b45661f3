// The filters beside a device copy and PyTorch's conv2d.
#include "ladder_race.h"

#define main project_main
#define run_versions race_versions
#include "../../../docs/projects/10-filter/main.cu"
#undef main

static void launch_memcpy(const Problem *p) {
    size_t bytes = p->rows * p->cols * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(p->out, p->in, bytes, cudaMemcpyDeviceToDevice));
}

// Pipes the arrays to conv2d.py, and leaves its reply in `line`, if it gives one.
static void ask_pytorch(const Project *raced, char *line, int line_bytes) {
    FILE *reply = tmpfile();
    if (!reply) exit_with_error(EXIT_FAILURE, "cannot make a file: %s", strerror(errno));
    char command[160];
    snprintf(command, sizeof command,
             "\"${PYTHON:-python3}\" tests/bench/peers/conv2d.py %zu %zu %d >/dev/fd/%d",
             raced->size[0], raced->size[1], ROUNDS, fileno(reply));
    FILE *python = popen(command, "w");
    if (!python) exit_with_error(EXIT_FAILURE, "cannot start a shell: %s", strerror(errno));
    signal(SIGPIPE, SIG_IGN); // without PyTorch nobody reads, and the reply says why

    const Array arrays[] = {raced->inputs[0], raced->inputs[1], raced->expected};
    for (const Array *array = arrays; array < arrays + 3; array++)
        if (fwrite(array->data, array_bytes(*array), 1, python) != 1) break;
    pclose(python);
    if (!fgets(line, line_bytes, reply)) snprintf(line, line_bytes, "Python did not answer");
    line[strcspn(line, "\n")] = '\0';
    fclose(reply);
}

static void sample_pytorch(const Project *raced, Row *row) {
    char line[NOTE_BYTES], *rest = line;
    ask_pytorch(raced, line, sizeof line);
    if (strcmp(line, "wrong result") == 0)
        exit_with_error(EXIT_FAILURE, "%s: conv2d is wrong", row->group);
    while (row->count < ROUNDS && isdigit(*rest)) {
        row->samples[row->count++] = strtod(rest, &rest);
        rest += strspn(rest, " ");
    }
    snprintf(row->variant, sizeof row->variant, "torch conv2d");
    snprintf(row->note, sizeof row->note, "%s", rest);
}

static const Version peers[] = {
    {"a device copy", launch_memcpy},
    {NULL},
};

static const Workload workloads[] = {
    {"project10", {16384, 16384}, NULL},        {"project10-shapes", {64, 64}, NULL},
    {"project10-shapes", {512, 512}, NULL},     {"project10-shapes", {1080, 1920}, NULL},
    {"project10-shapes", {1000, 1001}, NULL},   {"project10-shapes", {4096, 4096}, NULL},
    {"project10-shapes", {16381, 16411}, NULL}, {"project10-shapes", {3, 1000000}, NULL},
    {"project10-shapes", {1000000, 3}, NULL},   {"project10-shapes", {64, 262144}, NULL},
    {"project10-shapes", {262144, 64}, NULL},   {NULL},
};

int main(int argc, char **argv) {
    project.copy = launch_memcpy; // so that its output is held against the input
    race.outside_peer = sample_pytorch;
    return race_ladder(argc, argv, &project, project_main, peers, workloads);
}
