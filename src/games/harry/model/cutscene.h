/* ROB cutscenes: a picture, then for each later frame a delta, which is the pixels that change. */
#ifndef GAMES_HARRY_CUTSCENE_H
#define GAMES_HARRY_CUTSCENE_H

#include "games/harry/model/pcx.h"

#include <pthread.h>

/* The still frame that was drawn last, so that a later one can be played on from there. */
typedef struct {
    pthread_mutex_t lock;
    const struct Cutscene *cutscene; /* nullptr if there is no such frame */
    uint32_t frame;
    Blob *pixels;
} Playhead;

typedef struct Cutscene {
    Playhead *playhead; /* shared with the bank's other cutscenes */
    Pcx first;
    uint32_t frames; /* that are whole, even if parsing fails */
    Span deltas[UINT8_MAX];
} Cutscene;

/* For damage the code is EINVAL, and the error gives only the cause. */
bool cutscene_parse(const Source *source, Cutscene *cutscene, RetroarcError *error);

Picture cutscene_frame(const Cutscene *cutscene, uint32_t frame);
Picture cutscene_animation(const Cutscene *cutscene);

/* The cutscene's file, with these unpadded rows as one frame. An error gives only the cause. */
Blob *cutscene_write(const Cutscene *cutscene, uint32_t frame, const Blob *repainted,
                     RetroarcError *error);

#endif
