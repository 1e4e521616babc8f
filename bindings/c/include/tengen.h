/* Tengen, a gomoku and renju engine. Generated from the Rust source, as docs/c.md describes.
 *
 * Errors.     A call that can fail returns a TengenStatus, and tengen_last_error() then names the cause. It has
 *             written none of its outputs. A null pointer is an error, unless its parameter says otherwise.
 * Ownership.  What comes back through a pointer to a pointer is yours, to be given once to its _free function, which
 *             also takes null. Nothing keeps a pointer that you passed in. Text is UTF-8 and ends in a zero.
 * Threads.    Any object may move between threads. Several threads may use one at once only through const pointers.
 *             A search runs on a stack of its own, so the caller's may be small.
 */

#ifndef TENGEN_H
#define TENGEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The most cells that a board has.
#define TENGEN_MAX_CELLS 484

// What became of a call. A later release may add to these.
typedef enum TengenStatus {
  TENGEN_STATUS_OK = 0,
  // A pointer that is needed is null.
  TENGEN_STATUS_NULL = 1,
  // Text that does not spell a rule, a size or a move.
  TENGEN_STATUS_SYNTAX = 2,
  TENGEN_STATUS_OFF_BOARD = 3,
  TENGEN_STATUS_OCCUPIED = 4,
  TENGEN_STATUS_GAME_OVER = 5,
  // Any other bad input.
  TENGEN_STATUS_INVALID = 6,
  // A fault of Tengen's, or a thread that could not start. Free the objects that took part.
  TENGEN_STATUS_INTERNAL = 7,
} TengenStatus;

typedef enum TengenColor {
  TENGEN_COLOR_NONE = 0,
  TENGEN_COLOR_BLACK = 1,
  TENGEN_COLOR_WHITE = 2,
} TengenColor;

typedef enum TengenFoul {
  TENGEN_FOUL_NONE = 0,
  TENGEN_FOUL_OVERLINE = 1,
  TENGEN_FOUL_DOUBLE_FOUR = 2,
  TENGEN_FOUL_DOUBLE_THREE = 3,
} TengenFoul;

typedef enum TengenOutcome {
  // The game goes on.
  TENGEN_OUTCOME_NONE = 0,
  TENGEN_OUTCOME_BLACK = 1,
  TENGEN_OUTCOME_WHITE = 2,
  TENGEN_OUTCOME_DRAW = 3,
} TengenOutcome;

typedef enum TengenVerdict {
  // A limit was reached first.
  TENGEN_VERDICT_UNKNOWN = 0,
  // There is no win of that kind. A slower one is not ruled out.
  TENGEN_VERDICT_NONE = 1,
  // Its proof has been checked.
  TENGEN_VERDICT_WIN = 2,
} TengenVerdict;

// A player with its tables and threads. Keep one for a whole game: it learns from each search.
typedef struct TengenEngine TengenEngine;

// A board under a rule, with a side to move.
typedef struct TengenPosition TengenPosition;

// The result of a search, or its state after an iteration.
typedef struct TengenReport TengenReport;

// Ends a search from any thread. Once raised it stays so.
typedef struct TengenStop TengenStop;

// A cell, counted from 0: h8 is {7, 7}, and i10 is {8, 9}.
typedef struct TengenPoint {
  int32_t x;
  int32_t y;
} TengenPoint;

// Cells in a list.
typedef struct TengenPoints {
  size_t count;
  struct TengenPoint points[TENGEN_MAX_CELLS];
} TengenPoints;

typedef struct TengenSummary {
  // The move to play.
  struct TengenPoint best_move;
  // At least 1.
  size_t lines;
  uint64_t nodes;
  uint64_t time_ms;
  uint32_t depth;
  // What `tengen best --json` prints. It lasts as long as the report.
  const char *json;
} TengenSummary;

typedef struct TengenLine {
  // For the side to move. 0 is even.
  int32_t score;
  // The plies to a forced five, negative if the opponent makes it, or 0.
  int32_t mate;
  // From 0 to 1, a draw counting a half.
  double win_rate;
  // The move, and the play that is expected to follow.
  struct TengenPoints pv;
} TengenLine;

// When a search ends: at the first limit that is reached. A field of 0 sets none, and with none it takes a second.
typedef struct TengenLimits {
  // With nodes or depth a search starts from a cleared engine, so that on one thread its answer repeats.
  // Below level 10 or three stones that also takes a seed.
  uint64_t nodes;
  uint32_t depth;
  uint32_t time_ms;
  // What a game clock shows, and what it gains after each move.
  uint32_t clock_ms;
  uint32_t increment_ms;
  // How many of the best moves to report.
  uint32_t lines;
  // Leaves nothing to chance, and searches even a forced move for the whole time.
  bool is_analysis;
} TengenLimits;

// Hears of each finished iteration, on the thread that called the search. The report lasts until it returns.
// It may raise the stop, but must not use the engine, change the position, throw or jump out.
typedef void (*TengenProgress)(const struct TengenReport *report, void *context);

typedef struct TengenSolution {
  enum TengenVerdict verdict;
  uint64_t nodes;
  // The moves of both sides in a win.
  struct TengenPoints line;
} TengenSolution;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// At full strength, on one thread.
enum TengenStatus tengen_engine_new(struct TengenEngine **out);

void tengen_engine_free(struct TengenEngine *engine);

// From 1 to 256.
enum TengenStatus tengen_engine_set_threads(struct TengenEngine *engine, uint32_t threads);

// From 1, the classic player, to 10, full strength. It also clears the engine.
enum TengenStatus tengen_engine_set_level(struct TengenEngine *engine, uint32_t level);

// Fixes the random choices, of the opening and of the lower levels.
enum TengenStatus tengen_engine_set_seed(struct TengenEngine *engine, uint64_t seed);

// Bounds what the engine allocates, or with 0 lifts the bound. It needs up to 15 MiB in any case.
enum TengenStatus tengen_engine_set_memory_limit(struct TengenEngine *engine, size_t bytes);

// Evaluates with the weights in this file's bytes, under every rule.
enum TengenStatus tengen_engine_set_weights(struct TengenEngine *engine, const uint8_t *bytes, size_t length);

// Forgets what earlier searches learned.
enum TengenStatus tengen_engine_clear(struct TengenEngine *engine);

// Plays `moves`, such as "h8i9" or "", under a rule such as "renju" on a board such as "15" or "20x15".
enum TengenStatus tengen_position_new(const char *rule,
                                      const char *size,
                                      const char *moves,
                                      struct TengenPosition **out);

// From the JSON object that the command line takes, which can also set up stones.
enum TengenStatus tengen_position_from_json(const char *json, struct TengenPosition **out);

enum TengenStatus tengen_position_copy(const struct TengenPosition *position, struct TengenPosition **out);

void tengen_position_free(struct TengenPosition *position);

// Plays for the side to move. A renju foul is played too, and loses.
enum TengenStatus tengen_position_play(struct TengenPosition *position, struct TengenPoint point);

enum TengenStatus tengen_position_pass(struct TengenPosition *position);

// Lifts the last stone, and gives the turn to its owner.
enum TengenStatus tengen_position_undo(struct TengenPosition *position);

enum TengenStatus tengen_position_to_move(const struct TengenPosition *position, enum TengenColor *out);

enum TengenStatus tengen_position_stone(const struct TengenPosition *position,
                                        struct TengenPoint point,
                                        enum TengenColor *out);

// The foul that Black would commit on this cell, whoever is to move.
enum TengenStatus tengen_position_foul(const struct TengenPosition *position,
                                       struct TengenPoint point,
                                       enum TengenFoul *out);

enum TengenStatus tengen_position_outcome(const struct TengenPosition *position, enum TengenOutcome *out);

// The stones in the order in which they were played or set up.
enum TengenStatus tengen_position_moves(const struct TengenPosition *position, struct TengenPoints *out);

// Every move that is no foul. A finished game has none.
enum TengenStatus tengen_position_legal_moves(const struct TengenPosition *position, struct TengenPoints *out);

// The stones that won the game. A draw and a foul have none.
enum TengenStatus tengen_position_winning_line(const struct TengenPosition *position, struct TengenPoints *out);

enum TengenStatus tengen_report_summary(const struct TengenReport *report, struct TengenSummary *out);

// Line 0 is that of the move to play. The others follow, best first.
enum TengenStatus tengen_report_line(const struct TengenReport *report, size_t index, struct TengenLine *out);

void tengen_report_free(struct TengenReport *report);

enum TengenStatus tengen_stop_new(struct TengenStop **out);

enum TengenStatus tengen_stop_raise(const struct TengenStop *stop);

void tengen_stop_free(struct TengenStop *stop);

// Chooses a move. A stopped search gives its best so far. `limits`, `stop`, `progress` and `context` may be null.
enum TengenStatus tengen_search(struct TengenEngine *engine,
                                const struct TengenPosition *position,
                                const struct TengenLimits *limits,
                                const struct TengenStop *stop,
                                TengenProgress progress,
                                void *context,
                                struct TengenReport **out);

// Looks for a forced win of the side to move, by threats (VCT) or by fours alone (VCF). `limits`, of which the nodes
// and the time apply, and `stop` may be null.
enum TengenStatus tengen_solve(struct TengenEngine *engine,
                               const struct TengenPosition *position,
                               bool is_by_fours,
                               const struct TengenLimits *limits,
                               const struct TengenStop *stop,
                               struct TengenSolution *out);

// As `tengen_solve` by threats, but any line of the win may also have up to `quiet_moves`, which threaten only such
// a win.
enum TengenStatus tengen_solve_quiet(struct TengenEngine *engine,
                                     const struct TengenPosition *position,
                                     uint8_t quiet_moves,
                                     const struct TengenLimits *limits,
                                     const struct TengenStop *stop,
                                     struct TengenSolution *out);

// The cause of this thread's last failure, or empty text. It lasts until the thread's next one.
const char *tengen_last_error(void);

// The release, such as "0.1.0".
const char *tengen_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TENGEN_H */
