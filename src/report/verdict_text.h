// How verdicts and scores look on the screen.
#pragma once

#include "report/report.h"
#include "report/screen_text.h"

Style verdict_text_style(Status status);
Style verdict_text_score_style(const Score *score, Thresholds thresholds);
