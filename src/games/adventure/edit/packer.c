#include "games/adventure/edit/packer.h"

#include "base/text.h"
#include "games/adventure/edit/pack_map.h"
#include "games/adventure/edit/pack_texts.h"
#include "games/adventure/model/index.h"
#include "games/adventure/model/texts.h"
#include "games/adventure/model/zone.h"
#include "games/adventure/views/adventure.h"
#include "games/adventure/views/cycles.h"

static const Game *game_of(const EditJob *job)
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

/* Hotspots whose `enabled` will not be followed. They are told of once, since there can be
 * hundreds. */
typedef struct {
    const char *first_path;
    size_t count;
} Switched;

static void take_map(EditJob *job, const Edit *edit)
{
    const Game *game = game_of(job);
    const size_t count = pack_map(job, game, edit, game_zone(game, (int)edit->node->text.item));
    if (count > 0 && job->state == NULL)
        job->state = g_memdup2(&(Switched){edit->path, 0}, sizeof(Switched));
    if (count > 0)
        ((Switched *)job->state)->count += count;
}

static bool take(EditJob *job, const Edit *edit)
{
    const Game *game = game_of(job);
    if (g_str_has_prefix(edit->path, "text/") && text_has_extension(edit->path, ".po"))
        pack_texts(job, game, edit);
    else if (edit->node != NULL && text_has_extension(edit->path, ".tmj"))
        take_map(job, edit);
    else if (g_str_has_prefix(edit->path, "data/gallery/"))
        job_say(job, RETROARC_SKIPPED, edit->path, "the gallery is not part of the game");
    else if (edit->node == NULL && g_str_has_prefix(edit->path, "sounds/"))
        job_say(job, RETROARC_SKIPPED, edit->path,
                "sounds are files beside the archive, not in it");
    else
        return job_take_picture(job, edit, repainting_for(game->dialect), NULL);
    return true;
}

/* Corrects the size at `field` if an edit has changed the length of what it counts. */
static void resize(EditJob *job, uint64_t field, Span counted)
{
    const int64_t growth = splices_growth(job->splices, counted);
    if (growth != 0)
        job_set_u32(job, field, (uint32_t)((int64_t)counted.size + growth));
}

static void resize_block(EditJob *job, Span block)
{
    resize(job, block.offset + TAG_SIZE,
           (Span){block.offset + SECTION_HEADER_SIZE, block.size - SECTION_HEADER_SIZE});
}

static void resize_zone(EditJob *job, const Game *game, const ZoneRecord *record)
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

static void finish(EditJob *job)
{
    g_autofree Switched *switched = job->state;
    if (switched != NULL)
        job_say(job, RETROARC_SKIPPED, switched->first_path,
                "the 'enabled' of %zu hotspot%s, here and in later maps: the game sets that by the "
                "type",
                switched->count, text_plural_ending(switched->count));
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

/* Nothing in the file names its code page, so the result's may be taken for another. */
static void review(EditJob *job, const Source *result)
{
    RetroarcError error;
    g_autoptr(Entries) entries = entries_new();
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Game) game = game_read(result, NULL, entries, problems, &error);
    const Encoding *meant = code_page_encoding(game_of(job)->code_page, &error);
    const Encoding *found = game != NULL ? code_page_encoding(game->code_page, &error) : NULL;
    if (meant == NULL || found == NULL) {
        job_refuse(job, "", "%s", error.message);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    texts_sample(game, text);
    if (!charsets_agree(meant->charset, found->charset, text))
        job_say(job, RETROARC_ADVICE, "",
                "the result's text is in %s, but retroarc will take it for %s; open it with -o "
                "encoding=%s",
                meant->name, found->name, meant->name);
}

const Packer ADVENTURE_PACKER = {take, finish, review};
