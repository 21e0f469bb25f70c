/* ROB cutscenes: a picture, then for each later frame a delta, which is the pixels that change. */
#ifndef GAMES_HARRY_CUTSCENE_H
#define GAMES_HARRY_CUTSCENE_H

#include "games/harry/pcx.h"

typedef struct {
    Pcx first;
    uint32_t frames; /* that are whole, even if parsing fails */
    Span deltas[UINT8_MAX];
} Cutscene;

/* For damage the code is EINVAL, and the error gives only the cause. */
bool cutscene_parse(const Source *source, Cutscene *cutscene, RetroarcError *error);

Picture cutscene_frame(const Cutscene *cutscene, uint32_t frame);
Picture cutscene_animation(const Cutscene *cutscene);

#endif
