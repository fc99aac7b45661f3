/* Writes a profile as a text report or as CSV. */
#ifndef CUSIM_OUTPUT_H
#define CUSIM_OUTPUT_H

#include <stdio.h>

#include "core/report.h"
#include "tallies.h"

/** Each kernel's totals, and its most wasteful lines with their cures. */
void write_report(FILE *file, const Profile *profile);

/** As CSV, with a row per kernel and line. */
void write_table(FILE *file, const Profile *profile);

/** Draws the sectors or the banks that one warp's request touched. */
void draw_sectors(FILE *file, const Pattern *pattern);
void draw_banks(FILE *file, const Pattern *pattern);

#endif
