/* Signals: a kernel's fault becomes a sticky error, and the host's gets an explanation. */
#ifndef CUSIM_FAULTS_H
#define CUSIM_FAULTS_H

/** Gives the calling thread a stack for the handler, which still works when its own is full. */
void catch_faults_of_this_thread(void);

#endif
