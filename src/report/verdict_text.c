#include "report/verdict_text.h"

Style verdict_text_style(Status status) {
    static const Style styles[STATUS_COUNT] = {
        [STATUS_KILLED] = STYLE_GREEN,       [STATUS_TIMEOUT] = STYLE_GREEN,        [STATUS_SURVIVED] = STYLE_RED,
        [STATUS_NO_COVERAGE] = STYLE_YELLOW, [STATUS_RUNTIME_ERROR] = STYLE_YELLOW, [STATUS_COMPILE_ERROR] = STYLE_DIM,
        [STATUS_IGNORED] = STYLE_DIM};
    return styles[status];
}

Style verdict_text_score_style(const Score *score, Thresholds thresholds) {
    static const Style styles[] = {
        [GRADE_NONE] = STYLE_DIM, [GRADE_POOR] = STYLE_RED, [GRADE_FAIR] = STYLE_YELLOW, [GRADE_GOOD] = STYLE_GREEN};
    return styles[score_grade(*score, &thresholds)];
}
