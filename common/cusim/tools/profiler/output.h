/* Writes a profile as a text report, as CSV or as a page. */
#ifndef CUSIM_OUTPUT_H
#define CUSIM_OUTPUT_H

#include <stdio.h>

#include "core/report.h"
#include "verdicts.h"

/** What the verdicts rest on, in two sentences. */
extern const char LOOKED_AT[];

/** Breaks the text into lines that fit a terminal. */
void write_wrapped(FILE *file, int indent, const char *text);

/** Each kernel's totals, and its most wasteful lines with their cures. */
void write_report(FILE *file, const Profile *profile);

/** As CSV, with a row per kernel and line. */
void write_table(FILE *file, const Profile *profile);

/** As one HTML page that needs no other file. */
void write_page(FILE *file, const Profile *profile);

/** Draws the sectors or the banks that one warp's request touched. */
void draw_sectors(FILE *file, const Pattern *pattern);
void draw_banks(FILE *file, const Pattern *pattern);

#endif
