// Every function of the C API, with good input and bad. `check` runs it under AddressSanitizer.
#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "tengen.h"

#define OK(call) assert((call) == TENGEN_STATUS_OK)
#define FAILS(call, status, cause) assert((call) == TENGEN_STATUS_##status && strstr(tengen_last_error(), cause))

static void test_rules(void) {
    TengenPosition *position = NULL, *copy;
    FAILS(tengen_position_new("chess", "15", "", &position), SYNTAX, "chess");
    FAILS(tengen_position_new("renju", "15", "h8h8", &position), OCCUPIED, "move 2");
    FAILS(tengen_position_new("renju", "15", "\xff", &position), SYNTAX, "UTF-8");
    FAILS(tengen_position_new("renju", NULL, "", &position), NULL, "size");
    FAILS(tengen_position_new("renju", "15", "", NULL), NULL, "out");
    FAILS(tengen_position_from_json("{", &position), INVALID, "EOF");
    assert(position == NULL);

    OK(tengen_position_from_json("{\"size\": 22}", &position));
    TengenPoints points;
    OK(tengen_position_legal_moves(position, &points));
    assert(points.count == TENGEN_MAX_CELLS);
    FAILS(tengen_position_undo(position), INVALID, "no move");
    TengenColor color;
    OK(tengen_position_pass(position) || tengen_position_to_move(position, &color));
    assert(color == TENGEN_COLOR_WHITE);
    tengen_position_free(position);

    OK(tengen_position_new("renju", "15", "f10 a1 g10 c1 h8 e1 h9 g1", &position));
    TengenPoint h10 = {7, 9};
    TengenFoul foul;
    TengenOutcome outcome;
    OK(tengen_position_foul(position, h10, &foul) || tengen_position_copy(position, &copy));
    OK(tengen_position_play(copy, h10) || tengen_position_outcome(copy, &outcome));
    OK(tengen_position_stone(copy, h10, &color) || tengen_position_winning_line(copy, &points));
    assert(foul == TENGEN_FOUL_DOUBLE_THREE && outcome == TENGEN_OUTCOME_WHITE);
    assert(color == TENGEN_COLOR_BLACK && points.count == 0);
    FAILS(tengen_position_play(copy, (TengenPoint){0}), GAME_OVER, "over");
    FAILS(tengen_position_play(position, ((TengenPoint){-1, INT32_MAX})), OFF_BOARD, "{-1, 2147483647}");
    OK(tengen_position_undo(copy) || tengen_position_moves(copy, &points));
    assert(points.count == 8 && points.points[7].x == 6);
    tengen_position_free(copy);
    tengen_position_free(position);
    tengen_position_free(NULL);
}

static void stop_at_depth_5(const TengenReport *report, void *stop) {
    TengenSummary summary;
    OK(tengen_report_summary(report, &summary));
    if (summary.depth >= 5) OK(tengen_stop_raise(stop));
}

static void *test_search(void *unused) {
    TengenPosition *position;
    TengenEngine *engine;
    TengenStop *stop;
    TengenReport *report;
    OK(tengen_position_new("caro", "20x15", "h8 i9 j8 g9", &position));
    OK(tengen_engine_new(&engine) || tengen_stop_new(&stop));
    FAILS(tengen_engine_set_level(engine, 266), INVALID, "level 266");
    FAILS(tengen_engine_set_threads(engine, 0), INVALID, "threads");
    FAILS(tengen_engine_set_weights(engine, (const uint8_t *)"junk", 4), INVALID, "weight file");
    FAILS(tengen_search(NULL, position, NULL, NULL, NULL, NULL, &report), NULL, "engine");
    OK(tengen_engine_set_threads(engine, 2) || tengen_engine_set_memory_limit(engine, 40 << 20));
    OK(tengen_engine_set_level(engine, 10) || tengen_engine_set_seed(engine, 1) || tengen_engine_clear(engine));

    TengenLimits endless = {.nodes = UINT64_MAX, .lines = 3};
    OK(tengen_search(engine, position, &endless, stop, stop_at_depth_5, stop, &report));
    TengenSummary summary;
    TengenLine first, last;
    OK(tengen_report_summary(report, &summary) || tengen_report_line(report, 0, &first));
    OK(tengen_report_line(report, 2, &last));
    assert(summary.depth >= 5 && summary.lines == 3 && first.score >= last.score);
    assert(first.pv.points[0].x == summary.best_move.x);
    FAILS(tengen_report_line(report, 3, &last), INVALID, "line 3");
    tengen_report_free(report);
    tengen_position_free(position);

    OK(tengen_position_new("freestyle", "15", "h8 a1 i8 a15 j9 o1 j10 o15", &position));
    TengenLimits limits = {.nodes = 1000000};
    TengenSolution by_fours, by_threats;
    OK(tengen_solve(engine, position, true, &limits, NULL, &by_fours));
    OK(tengen_solve(engine, position, false, &limits, NULL, &by_threats));
    assert(by_fours.verdict == TENGEN_VERDICT_NONE && by_threats.verdict == TENGEN_VERDICT_WIN);
    assert(by_threats.line.count > 0);
    tengen_position_free(position);

    OK(tengen_position_new("freestyle", "15", "h8 a1 i8 a15", &position));
    TengenSolution with_quiet_move;
    OK(tengen_solve(engine, position, false, &limits, NULL, &by_threats));
    OK(tengen_solve_quiet(engine, position, 1, &limits, NULL, &with_quiet_move));
    assert(by_threats.verdict == TENGEN_VERDICT_NONE && with_quiet_move.verdict == TENGEN_VERDICT_WIN);
    tengen_position_free(position);
    tengen_stop_free(stop);
    tengen_engine_free(engine);
    return unused;
}

int main(void) {
    assert(strchr(tengen_version(), '.'));
    test_rules();

    // On a stack as small as an app's.
    pthread_t thread;
    pthread_attr_t attributes;
    assert(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 512 << 10));
    assert(!pthread_create(&thread, &attributes, test_search, NULL) && !pthread_join(thread, NULL));
    // The other thread's failures were its own.
    assert(strstr(tengen_last_error(), "off the"));
    return 0;
}
