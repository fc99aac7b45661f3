/**
 * @file
 * Finding a photo's EXIF orientation.
 *
 * A camera stores the pixels as its sensor saw them, and adds a tag that says how to turn them.
 * Damaged EXIF data is ignored, because the picture itself may still be fine.
 */
#pragma once

#include "size.h"

/** Reads an unsigned number of `count` bytes. After the end of the file, `feof` is true. */
static inline size_t read_binary_number(FILE *file, int count, bool big_endian) {
    size_t number = 0;
    for (int k = 0; k < count; k++)
        number |= (size_t)(getc(file) & 0xff) << 8 * (big_endian ? count - 1 - k : k);
    return number;
}

/** Returns the orientation in the EXIF data that `file` has from here up to `end`, or 0 for none.
 */
static inline int read_exif_orientation(FILE *file, long end) {
    enum { ORIENTATION_TAG = 0x112, TYPE_SHORT = 3, TYPE_LONG = 4, ENTRY_BYTES = 12 };
    long start = ftell(file);
    char header[6];
    if (fread(header, sizeof header, 1, file) != 1) return 0;
    if (memcmp(header, "Exif", 5) == 0) start += sizeof header; // a JPEG has this prefix

    // The rest is in the TIFF format: the byte order, 42, and the offset of a list of tags.
    fseek(file, start, SEEK_SET);
    size_t order = read_binary_number(file, 2, true);
    bool big_endian = order == 0x4d4d; // "MM", as opposed to "II"
    if ((!big_endian && order != 0x4949) || read_binary_number(file, 2, big_endian) != 42) return 0;
    fseek(file, start + (long)read_binary_number(file, 4, big_endian), SEEK_SET);
    size_t entries = read_binary_number(file, 2, big_endian);
    for (; entries > 0 && ftell(file) + ENTRY_BYTES <= end; entries--) {
        size_t tag = read_binary_number(file, 2, big_endian);
        size_t type = read_binary_number(file, 2, big_endian);
        size_t count = read_binary_number(file, 4, big_endian);
        size_t value = read_binary_number(file, 4, big_endian);
        if (tag != ORIENTATION_TAG) continue;
        if (type == TYPE_SHORT) value = big_endian ? value >> 16 : value & 0xffff;
        return (type == TYPE_SHORT || type == TYPE_LONG) && count == 1 && value <= 8 ? (int)value
                                                                                     : 0;
    }
    return 0;
}

/** Returns the orientation of a JPEG, from 1 to 8, or 0 for none. It is in an APP1 segment. */
static inline int jpeg_orientation(FILE *file) {
    enum { APP1 = 0xe1, START_OF_SCAN = 0xda };
    int orientation = 0;
    fseek(file, 2, SEEK_SET);
    for (int marker = 0, previous = 0; !orientation && marker != EOF; previous = marker) {
        marker = getc(file);
        if (previous != 0xff || marker == 0xff) continue; // a marker is the byte after 0xff
        if (marker == START_OF_SCAN) break;
        long start = ftell(file), end = start + (long)read_binary_number(file, 2, true);
        if (marker == APP1) orientation = read_exif_orientation(file, end);
        fseek(file, end, SEEK_SET);
    }
    return orientation;
}

/** Returns the orientation of a PNG, from 1 to 8, or 0 for none. It is in the `eXIf` chunk. */
static inline int png_orientation(FILE *file) {
    fseek(file, 8, SEEK_SET);
    for (;;) {
        long length = (long)read_binary_number(file, 4, true);
        char type[4];
        if (fread(type, sizeof type, 1, file) != 1) return 0;
        if (memcmp(type, "eXIf", 4) == 0) return read_exif_orientation(file, ftell(file) + length);
        fseek(file, length + 4, SEEK_CUR); // the chunk's data, and its checksum
    }
}
