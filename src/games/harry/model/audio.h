/* Sounds (4BT) and music (4MD). Both hold two samples in a byte. An error gives only the cause. */
#ifndef GAMES_HARRY_MODEL_AUDIO_H
#define GAMES_HARRY_MODEL_AUDIO_H

#include "base/blob.h"

/* Samples to a second, for the entry of this name. */
uint32_t sound_rate(const char *name);

uint64_t sound_wav_size(uint64_t stored_size);
void sound_write_wav(GString *out, const Blob *stored, uint32_t rate);
Blob *sound_from_wav(const Blob *wav, uint32_t rate, RetroarcError *error);

/* The sizes of a module's parts, as the game stores them. */
typedef struct {
    size_t patterns_end;
    size_t sample_bytes;
} Music;

/* If only samples are cut short, it fails but fills in `music`, and they are silent. */
bool music_parse(const Blob *stored, Music *music, RetroarcError *error);
uint64_t music_module_size(const Music *music);
void music_write_module(GString *out, const Blob *stored, const Music *music);
Blob *music_from_module(const Blob *module, RetroarcError *error);

#endif
