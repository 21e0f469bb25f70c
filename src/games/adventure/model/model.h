/* A whole game in memory, to be changed and written out. Unchanged, it gives the same file. */
#ifndef GAMES_ADVENTURE_MODEL_MODEL_H
#define GAMES_ADVENTURE_MODEL_MODEL_H

#include "games/adventure/model/reader.h"
#include "io/entry.h"

typedef struct {
    char name[TAG_SIZE + 1];
    RawText body; /* not used for a table, which is written from its records */
} ModelSection;

typedef struct {
    const Game *game; /* that it was read from */
    Blob *file;
    Arena *arena;                   /* for all that the records point to */
    GArray *sections;               /* in the file's order */
    GArray *families[FAMILY_COUNT]; /* the records, by id */
} Model;

/* The game must be undamaged. `sections` is what game_read gave. */
Model *model_read(const Game *game, const Entries *sections, RetroarcError *error);
void model_free(Model *model);
Blob *model_write(const Model *model);

/* nullptr if the file has no such section. */
ModelSection *model_section(const Model *model, Tag tag);
/* How many records the family has in its own section. A name may be there without its record. */
size_t model_count(const Model *model, Family family);
/* Makes room for it if need be, which moves the family's other records. */
void *model_record(const Model *model, Family family, size_t id);
size_t model_record_size(Family family);
bool model_has(const Model *model, Family family, size_t id);
/* An empty record, in all the sections that it needs. */
void *model_add(const Model *model, Family family, size_t id);
/* How many records of the family the game can hold. */
int model_capacity(const Model *model, Family family);
/* Of a tile, character or sound; nullptr if it has none. Free it. */
char *model_name(Reader *reader, const Model *model, Family family, size_t id);
/* Whether the tile is one of the character's frames. */
bool model_character_shows(const Model *model, int character, int tile);
/* A copy that lasts as long as the model. */
RawText model_keep(const Model *model, const void *bytes, size_t size);
/* `text` must leave room for a NUL. */
void name_set(Name *name, RawText text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

#endif
