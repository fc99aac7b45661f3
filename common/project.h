/**
 * @file
 * The one header that a project includes.
 *
 * A project has several versions of one computation, each a little better than the last. Its
 * `main.cu` describes them in a #Project, and its `main` does this:
 *
 * 1. parse_command_line() and choose_size() decide the size of the run.
 * 2. It allocates, fills and uploads its arrays, like any CUDA program.
 * 3. register_input(), register_output() and expect_output() say which arrays to check and save.
 * 4. run_versions() runs, measures and checks each version.
 */
#pragma once

#include "input_file.h"          // reading the user's file
#include "project/choose_size.h" // choose_size, use_size_of_file
#include "project/options.h"     // parse_command_line, option_value
#include "project/random.h"      // seeded inputs
#include "project/run.h"         // register_input, register_output, expect_output, run_versions

// A Project lists only the fields that it needs, and the others are 0. C accepts that silently,
// but g++ warns about it.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
