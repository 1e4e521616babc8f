// Prints the best move in a position: example RULE SIZE MOVES NODES
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tengen.h"

static void show_progress(const TengenReport *report, void *stream) {
    TengenSummary summary;
    if (tengen_report_summary(report, &summary) == TENGEN_STATUS_OK) {
        fprintf(stream, "depth %" PRIu32 ": %c%d\n", summary.depth, 'a' + summary.best_move.x, summary.best_move.y + 1);
    }
}

int main(int count, char **words) {
    if (count != 5) {
        fprintf(stderr, "usage: example renju 15 h8i9j8 20000\n");
        return 2;
    }
    TengenPosition *position = NULL;
    TengenEngine *engine = NULL;
    TengenReport *report = NULL;
    TengenSummary summary;
    TengenLimits limits = {.nodes = strtoull(words[4], NULL, 10)};

    // Success is 0, so the first failure ends the chain.
    bool has_failed = tengen_position_new(words[1], words[2], words[3], &position) || tengen_engine_new(&engine) ||
                      tengen_search(engine, position, &limits, NULL, show_progress, stderr, &report) ||
                      tengen_report_summary(report, &summary);
    if (has_failed) {
        fprintf(stderr, "error: %s\n", tengen_last_error());
    } else {
        puts(summary.json);
    }
    tengen_report_free(report);
    tengen_engine_free(engine);
    tengen_position_free(position);
    return has_failed;
}
