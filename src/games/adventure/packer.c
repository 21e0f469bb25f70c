#include "games/adventure/packer.h"

#include "base/text.h"
#include "games/adventure/adventure.h"
#include "games/adventure/cycles.h"
#include "games/adventure/maps.h"
#include "games/adventure/pack_map.h"
#include "games/adventure/pack_texts.h"
#include "games/adventure/zone.h"
#include "vfs/likeness.h"

static const Game *game_of(const PackingJob *job)
{
    return ((const Adventure *)job->archive->state)->game;
}

/* Windows keeps the entries near both ends of a palette for its own colours. */
static Repainting repainting_for(Dialect dialect)
{
    enum { RESERVED = 10 };
    Repainting rules = {0};
    for (unsigned index = 1; index < UINT8_MAX; index++)
        rules.reluctance[index] = cycles_turn_index(dialect, (uint8_t)index)
                                      ? 2
                                      : index < RESERVED || index >= PALETTE_SIZE - RESERVED;
    return rules;
}

/*
 * Without its first line and the names in brackets, which only explain and differ between releases.
 */
static char *script_essence(const Blob *file)
{
    g_autofree char *text = g_utf8_make_valid((const char *)file->bytes, (gssize)file->size);
    g_autoptr(GRegex) explanations = g_regex_new(
        "\\A.*|^ *>.*(*SKIP)(*FAIL)| \\(.*?\\)(?= \\w+=|\\r?$)", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(explanations, text, -1, 0, "", 0, NULL);
    GString *essence = g_string_new(bare);
    g_string_replace(essence, "\r", "", 0);
    return g_string_free(essence, FALSE);
}

/* For the files that are not packed, and that 0.1.0 wrote in another way. */
static bool is_from_earlier_release(const Edit *edit)
{
    RetroarcError ignored;
    const bool is_script = g_str_has_prefix(edit->path, "scripts/");
    const bool has_grown = strcmp(edit->path, "maps/" TILESET_FILE) == 0 ||
                           strcmp(edit->path, "data/sounds.json") == 0;
    g_autoptr(Blob) original =
        edit->node != NULL && (is_script || has_grown) ? job_read(edit->node, &ignored) : NULL;
    if (original == NULL || has_grown)
        return original != NULL && files_mean_the_same(edit->path, edit->bytes, original, true);
    g_autofree char *now = script_essence(edit->bytes);
    g_autofree char *before = script_essence(original);
    return strcmp(now, before) == 0;
}

static bool take(PackingJob *job, const Edit *edit)
{
    const Game *game = game_of(job);
    if (g_str_has_prefix(edit->path, "text/") && text_has_extension(edit->path, ".po"))
        pack_texts(job, game, edit);
    else if (edit->node != NULL && text_has_extension(edit->path, ".tmj"))
        pack_map(job, game, edit, game_zone(game, (int)edit->node->text.item));
    else if (g_str_has_prefix(edit->path, "data/gallery/"))
        job_say(job, RETROARC_SKIPPED, edit->path, "the gallery is not part of the game");
    else if (edit->node == NULL && g_str_has_prefix(edit->path, "sounds/"))
        job_say(job, RETROARC_SKIPPED, edit->path,
                "sounds are files beside the archive, not in it");
    else
        return job_take_picture(job, edit, repainting_for(game->dialect), NULL) ||
               is_from_earlier_release(edit);
    return true;
}

/* Corrects the size at `field` if an edit has changed the length of what it counts. */
static void resize(PackingJob *job, uint64_t field, Span counted)
{
    const int64_t growth = splices_growth(job->splices, counted);
    if (growth != 0)
        job_set_u32(job, field, (uint32_t)((int64_t)counted.size + growth));
}

static void resize_block(PackingJob *job, Span block)
{
    resize(job, block.offset + TAG_SIZE,
           (Span){block.offset + SECTION_HEADER_SIZE, block.size - SECTION_HEADER_SIZE});
}

static void resize_zone(PackingJob *job, const Game *game, const ZoneRecord *record)
{
    enum { SIZE_BEFORE_GRID = 26 }; /* in a DTA, from the record's size field on */
    RetroarcError error;
    g_autoptr(Zone) zone = zone_load(game, record, ZONE_OBJECTS | ZONE_ACTIONS, NULL, &error);
    if (zone == NULL) {
        job_refuse(job, "maps/", "%s", error.message);
        return;
    }
    resize(job, zone->izax_block.offset + TAG_SIZE, zone->izax_block);
    if (game->dialect == DIALECT_DAW)
        return; /* its actions' sizes are all 0, and its zones have none */
    for (size_t i = 0; i < zone->actions->len; i++)
        resize_block(job, g_array_index(zone->actions, Action, i).block);
    const uint64_t field = record->grid_offset - SIZE_BEFORE_GRID;
    resize(job, field, (Span){field + 4, record->end - field - 4});
}

static void finish(PackingJob *job)
{
    const Game *game = game_of(job);
    for (int id = 0; id < (int)game->zones->len; id++)
        if (game_zone(game, id) != NULL)
            resize_zone(job, game, game_zone(game, id));
    for (int id = 0; id < (int)table_length(&game->tables[TAG_PUZ2]); id++) {
        const Cursor puzzle = table_record(&game->tables[TAG_PUZ2], id);
        if (puzzle.size > 0)
            resize_block(job, (Span){puzzle.origin, puzzle.size});
    }
    for (Tag tag = TAG_STUP; tag < TAG_COUNT; tag++)
        if (game->sections[tag].found && (tag != TAG_ZONE || game->dialect == DIALECT_DAW))
            resize(job, game->sections[tag].body.offset - 4, game->sections[tag].body);
}

const Packer ADVENTURE_PACKER = {take, finish};
