/* On a terminal, a line that says how far a slow checked launch has come. */
#ifndef CUSIM_PROGRESS_H
#define CUSIM_PROGRESS_H

void begin_progress(const char *kernel);

/** Call now and then while the kernel runs. */
void show_progress(void);

void erase_progress(void);

#endif
