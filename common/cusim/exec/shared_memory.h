/*
 * The shared memory of the block that a host thread runs, and PTX's 32-bit addresses for it.
 *
 * Each variable lies somewhere in the host's memory. It gets its 32-bit address when a launch first
 * asks for one. Both addresses are multiples of 1024, so a program may align either.
 *
 * In fast mode a __shared__ variable is usually just thread-local, and unknown here. cusimcc sends
 * it through cusim_shared_variable() only in a file that uses PTX or grid-wide barriers.
 */
#ifndef CUSIM_SHARED_MEMORY_H
#define CUSIM_SHARED_MEMORY_H

#include "base/text.h"

/** Call on each host thread before it runs blocks of a launch with that much dynamic memory. */
void begin_shared_memory(size_t dynamic_bytes);

/** The blocks of a cooperative launch take turns, and each keeps a copy while another runs. */
void save_shared_memory(Text *copy);
void restore_shared_memory(const Text *copy);

#endif
