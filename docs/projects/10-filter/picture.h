// Reading and writing PGM (grey) and PPM (colour) pictures, which needs no library.
//
// A file begins with four words of text: its kind, its width, its height, and the value of white.
// Then come the samples, row after row, as text (the kinds P2 and P3) or in binary (P5 and P6).
#pragma once
#include <ctype.h>
#include <strings.h>

#include "problem.h"

typedef struct {
    const char *path;
    FILE *file;
    bool is_text;
    size_t rows, cols;
    size_t channels; // 1 for grey; 3 for red, green and blue
    size_t white;    // above 255, a binary sample takes two bytes, the high one first
    float *matrix;   // the samples, from 0 to 1
} Picture;

// The channels lie below one another in one matrix. The rows of zeros between them keep a window
// from reaching the next channel, so the kernels need not know about colour.
static inline size_t matrix_rows(const Picture *p) {
    return p->channels * (p->rows + RADIUS) - RADIUS;
}

static inline size_t sample_count(const Picture *p) {
    return multiply_or_max(multiply_or_max(p->rows, p->cols), p->channels);
}

// Where sample number k of the file lies in the matrix.
static inline float *sample_at(const Picture *p, size_t k) {
    return &p->matrix[k % p->channels * (p->rows + RADIUS) * p->cols + k / p->channels];
}

// Prints a file's name so that a shell reads it as one word, and a program not as an option.
static inline void print_path_for_shell(const char *path, const char *ending) {
    fputs(*path == '-' ? "'./" : "'", stderr);
    for (; *path; path++)
        fprintf(stderr, *path == '\'' ? "'\\'%c" : "%c", *path);
    fprintf(stderr, "%s'", ending);
}

__attribute__((noreturn)) static inline void refuse_format(const char *path, const char *start) {
    const char *what = strncmp(start, "\x89PNG", 4) == 0    ? "a PNG, and "
                       : strncmp(start, "\xff\xd8", 2) == 0 ? "a JPEG, and "
                                                            : "";
    fprintf(stderr, "error: cannot read '%s': it is %snot a PGM or PPM picture.\n", path, what);
    fputs("  ImageMagick converts most pictures: convert ", stderr);
    print_path_for_shell(path, "");
    fputs(" -auto-orient ", stderr);
    print_path_for_shell(path, ".ppm");
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

// The next character of text. A comment reads as the end of its line.
static inline int next_character(FILE *file) {
    int c = getc(file);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF)
            c = getc(file);
    return c;
}

static inline int next_after_spaces(FILE *file) {
    int c = next_character(file);
    while (isspace(c))
        c = next_character(file);
    return c;
}

// Reads a number in text, and the one space after it.
static inline size_t read_number(const Picture *p, const char *what, size_t least, size_t most) {
    int c = next_after_spaces(p->file);
    if (c == EOF) refuse_input(p->path, "the file is cut short");
    size_t number = 0;
    for (; isdigit(c) && number <= most; c = next_character(p->file))
        number = 10 * number + (c - '0');
    if ((c == EOF || isspace(c)) && number >= least && number <= most) return number;
    exit_with_error(EXIT_FAILURE,
                    "cannot read '%s': near byte %ld, %s must be a whole number from %zu to %zu",
                    p->path, ftell(p->file), what, least, most);
}

// The format says that binary samples begin after one white-space character. But many headers end
// in two, such as CR LF, and a sample may look like one too. The file's length tells them apart.
static inline void finish_header_line(FILE *file, size_t spare_bytes) {
    long start = ftell(file);
    fseek(file, -1, SEEK_CUR);
    int c = getc(file);
    for (; c != '\n' && isspace(c) && spare_bytes > 0; spare_bytes--)
        c = getc(file);
    if (c != '\n') fseek(file, start, SEEK_SET);
}

// Reads the header, or exits. read_samples() reads the rest.
static inline Picture open_picture(const char *path) {
    Picture p = {};
    size_t bytes = file_bytes(path);
    p.path = path;
    p.file = open_input(path);
    char start[6] = "";
    read_input(path, p.file, start, min_size(sizeof start - 1, bytes));
    const char *kind = start + (strncmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); // a UTF-8 BOM
    if (kind[0] != 'P' || !kind[1] || !strchr("2356", kind[1])) refuse_format(path, start);
    fseek(p.file, kind + 2 - start, SEEK_SET);

    p.is_text = kind[1] == '2' || kind[1] == '3';
    p.channels = kind[1] == '3' || kind[1] == '6' ? 3 : 1;
    p.cols = read_number(&p, "the width", 1, INT_MAX);
    p.rows = read_number(&p, "the height", 1, INT_MAX);
    p.white = read_number(&p, "the value of white", 1, 65535);

    size_t bytes_left = bytes - ftell(p.file);
    size_t least_bytes = multiply_or_max(sample_count(&p), !p.is_text && p.white > 255 ? 2 : 1);
    if (bytes_left < least_bytes) refuse_input(path, "the file is cut short");
    if (!p.is_text) finish_header_line(p.file, bytes_left - least_bytes);
    return p;
}

static inline size_t read_sample(const Picture *p) {
    if (p->is_text) return read_number(p, "a sample", 0, p->white);
    uint8_t bytes[2];
    read_input(p->path, p->file, bytes, p->white > 255 ? 2 : 1);
    size_t sample = p->white > 255 ? 256 * bytes[0] + bytes[1] : bytes[0];
    if (sample > p->white) refuse_input(p->path, "a sample is above the value of white");
    return sample;
}

// Fills `matrix`, which has matrix_rows() rows, and closes the file.
static inline void read_samples(Picture *p, float *matrix) {
    memset(matrix, 0, matrix_rows(p) * p->cols * sizeof(float));
    p->matrix = matrix;
    for (size_t k = 0, count = sample_count(p); k < count; k++)
        *sample_at(p, k) = (float)read_sample(p) / (float)p->white;
    if (next_after_spaces(p->file) != EOF)
        refuse_input(p->path, "it holds more than its header says. Is the size wrong, or "
                              "was a binary picture saved as text?");
    fclose(p->file);
}

// Refuses a path that cannot be written, is the input, or has the extension of another format.
static inline void require_picture_name(const Picture *p, const char *path) {
    const char *ending = strrchr(path, '.'), *own = p->channels == 3 ? ".ppm" : ".pgm";
    if (ending && !strchr(ending, '/') && strcasecmp(ending, own) != 0 &&
        strcasecmp(ending, ".pnm") != 0)
        exit_with_error(EXIT_USAGE, "bad --out '%s': this picture's name must end in %s", path,
                        own);
    require_savable(path, p->path);
}

// Writes a Picture in binary. Samples are clamped to the range from black to white.
static inline bool write_picture(FILE *file, const void *picture) {
    const Picture *p = (const Picture *)picture;
    fprintf(file, "P%d\n%zu %zu\n%zu\n", p->channels == 3 ? 6 : 5, p->cols, p->rows, p->white);
    for (size_t k = 0, count = sample_count(p); k < count; k++) {
        int sample = (int)lroundf(fminf(fmaxf(*sample_at(p, k), 0), 1) * (float)p->white);
        if (p->white > 255) putc(sample / 256, file);
        if (putc(sample % 256, file) == EOF) return false;
    }
    return true;
}

// Saves `matrix` with the channels and the depth of `like`. If that fails, the old file stays.
static inline void save_picture(const char *path, Picture like, float *matrix) {
    like.matrix = matrix;
    save_file_safely(path, write_picture, &like);
    printf("filtered picture = %s\n", path);
}
