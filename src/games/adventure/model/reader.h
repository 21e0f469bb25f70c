/*
 * Looks things up in a game, for one file of the tree. What cannot be read comes back as nothing
 * and marks the reader as failed, so a writer asks for all that it needs and checks once.
 */
#ifndef GAMES_ADVENTURE_MODEL_READER_H
#define GAMES_ADVENTURE_MODEL_READER_H

#include "games/adventure/model/game.h"

/* The bytes that stand for an item's name in dialogue. */
enum { PLACEHOLDER_REQUIRED = 0xA2, PLACEHOLDER_REWARD = 0xA5 };
/* How a text spells them. */
#define REQUIRED_ITEM "{required item}"
#define REWARD_ITEM "{reward item}"

typedef struct {
    const Game *game;
    RetroarcError *error; /* of the first failure */
    bool failed;
} Reader;

static inline Reader reader_of(const Game *game, RetroarcError *error)
{
    return (Reader){game, error, false};
}

void reader_fail(Reader *reader, const RetroarcError *cause);
/* Fails the reader unless `is_readable`, which it returns. The cause is the game's first hole. */
bool reader_require(Reader *reader, bool is_readable);

/* Reads one section's part of a record, with its lists in `arena`. False if there is none. */
bool game_read_part(Reader *reader, Tag tag, int id, void *record, Arena *arena);
/* One more than the table's highest id. */
size_t game_record_count(Reader *reader, Tag tag);
bool game_puzzle(Reader *reader, int id, Puzzle *puzzle);
bool game_character(Reader *reader, int id, Character *character);

/* Adds its reference, health and damage. */
void game_character_strength(Reader *reader, int id, Character *character);

size_t game_tile_count(Reader *reader);
uint32_t game_tile_flags(Reader *reader, size_t tile);
/* Of the tile's name, in translations; -1 if the file has none. */
int game_tile_gender(Reader *reader, size_t tile);

bool game_has_zone(Reader *reader, int zone);
/* These include the sounds that Indiana Jones' program adds to its file's list. */
size_t game_sound_count(Reader *reader);
bool game_has_sound(Reader *reader, int sound);

/* Appends text as the file would have it. An error gives only the cause. */
bool game_encode(const Game *game, const char *text, bool is_dialogue, GString *out,
                 RetroarcError *error);

/* These return UTF-8 to free. The names are nullptr for what has none. */
char *game_text(Reader *reader, RawText text);
char *game_name(Reader *reader, RawText name);
/* With "\n" between lines, and with REQUIRED_ITEM and REWARD_ITEM spelled out. */
char *game_dialogue(Reader *reader, RawText text);
char *game_tile_name(Reader *reader, int tile);
char *sound_name(Reader *reader, const Sound *sound);
char *game_sound_name(Reader *reader, int sound);
char *game_character_name(Reader *reader, int character);
char *game_zone_name(Reader *reader, int zone);
char *game_puzzle_name(Reader *reader, int puzzle);

#endif
