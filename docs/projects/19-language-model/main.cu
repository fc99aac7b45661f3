// Project 19: a language model in six versions. forward.cuh has the model from top to bottom.
#include "1-naive.cuh"
#include "2-wide.cuh"
#include "3-fused.cuh"
#include "4-graph.cuh"
#include "5-overlap.cuh"
#include "6-int8.cuh"
#include "host/answer.h"
#include "host/ladder.h"

static const Version versions[] = {
    {"naive", step_naive, false}, {"wide", step_wide, false},       {"fused", step_fused, false},
    {"graph", step_graph, false}, {"overlap", step_overlap, false}, {"int8", step_overlap, true},
    {NULL, NULL, false},
};

// Small enough to run under the simulator's checks, and it needs no download.
static const Config TINY = {.vocabulary = 300,
                            .width = 256,
                            .layers = 2,
                            .heads = 4,
                            .kv_heads = 2,
                            .head_size = 64,
                            .hidden = 384,
                            .context = 64,
                            .epsilon = 1e-5f};

int main(int argc, char **argv) {
    Request request = read_request(argc, argv, versions);
    require_results_savable(&request);
    print_backend();
    const Model *model =
        request.folder ? read_model(request.folder) : random_model(TINY, true, request.seed);
    printf("model = %s, with %d layers and %.1f million weights\n",
           request.folder ? request.folder : "random", model->config.layers,
           count_weights(model) / 1e6);
#ifdef __CUSIM_CHECKS__
    if (count_weights(model) > 20e6)
        puts("note = the checks make a token take minutes; `make project19` builds without them");
#endif

    if (!request.prompt && !request.is_chat) return run_ladder(&request, model, versions);
    return run_conversation(&request, model,
                            request.version ? request.version : find_version(versions, "overlap"));
}
