/*
 * data/gallery/: what gallery.js loads. It is kept out of index.html so that listing the top of the
 * tree stays quick, and it is JavaScript because a page on a disk may not read JSON.
 */
#include "games/adventure/views/folders.h"

#include "formats/json.h"
#include "games/adventure/model/texts.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/model/zone.h"
#include "games/adventure/views/text_files.h"
#include "vfs/files.h"

enum { ZONES_PER_FILE = 32 /* as gallery_zones.js expects */ };

const unsigned char ADVENTURE_GALLERY_SCRIPT[] = {
#embed "games/adventure/views/gallery_zones.js" suffix(, )
#embed "games/adventure/views/gallery_uses.js" suffix(, )
#embed "games/adventure/views/gallery.js" suffix(, )
    0};

typedef struct {
    GString *out;
    int zone; /* whose list is open, or -1 */
    RetroarcError *error;
    bool failed;
} Dialogue;

static void add_line(const GameText *text, void *context)
{
    Dialogue *dialogue = context;
    if (text->kind != TEXT_DIALOGUE)
        return;
    if (text->id == dialogue->zone)
        g_string_append_c(dialogue->out, ',');
    else
        json_write_template(dialogue->out, dialogue->zone < 0 ? "\"#\": [" : "],\n\"#\": [",
                            &text->id);
    dialogue->zone = text->id;
    dialogue->failed |= !json_write_string(dialogue->out, text->text, dialogue->error);
}

static bool write_dialogue(GString *out, Reader *reader)
{
    Dialogue dialogue = {g_string_append_c(out, '{'), -1, reader->error, false};
    texts_visit(reader, add_line, &dialogue);
    g_string_append(out, dialogue.zone < 0 ? "}" : "]}");
    return !dialogue.failed && !reader->failed;
}

/* Each is a file of its own. gallery.js lists them too, to load them. */
static const struct {
    const char *key;
    bool (*write)(GString *out, Reader *reader);
} TABLES[] = {
    {"tiles", game_data_write_tiles},
    {"puzzles", game_data_write_puzzles},
    {"characters", game_data_write_characters},
    {"sounds", game_data_write_sounds},
    {"zones", usage_write_zones},
    {"usage", usage_write_uses},
    {"dialogue", write_dialogue},
};

static GString *start_table(GString *out, const char *key)
{
    g_string_append_printf(out, "window.gameTables.%s = ", key);
    return out;
}

/* A table that cannot be read is null, and the page does without it. */
static bool write_table(TextJob *job)
{
    const size_t start = start_table(job->out, TABLES[job->item].key)->len;
    Reader reader = reader_of(((const Adventure *)job->subject)->game, job->error);
    if (!TABLES[job->item].write(job->out, &reader))
        g_string_append(g_string_truncate(job->out, start), "null");
    g_string_append(job->out, ";\n");
    return true;
}

static bool write_files(TextJob *job)
{
    const Adventure *adventure = job->subject;
    const bool written = gallery_files_write(start_table(job->out, "files"), adventure->top_folder,
                                             LIST_ALL, job->error);
    g_string_append(job->out, ";\n");
    return written;
}

static void write_objects(GString *out, const Zone *zone)
{
    g_string_append(out, ", \"hotspots\": [");
    for (size_t i = 0; i < zone->hotspots.count; i++) {
        const Hotspot *spot = &zone->hotspots.items[i];
        const int tile = hotspot_role(spot->type) == HOTSPOT_HOLDS_TILE ? spot->argument : NO_ID;
        json_write_template(out, "{\"x\": #, \"y\": #, \"tile\": #, \"type\": \"",
                            (const int[]){spot->x, spot->y, tile});
        g_string_append(g_string_append(out, hotspot_type_name(spot->type)), "\"},");
    }
    g_string_append(out, "], \"monsters\": [");
    for (size_t i = 0; i < zone->monsters.count; i++) {
        const Monster *monster = &zone->monsters.items[i];
        json_write_template(out, "{\"x\": #, \"y\": #, \"id\": #, \"loot\": #, \"drops\": #},",
                            (const int[]){monster->x, monster->y, monster->character,
                                          monster_loot(monster), monster->drops_loot != 0});
    }
    g_string_append_c(out, ']');
}

/* Each that is in a cell, once. */
static void write_tiles(GString *out, const Game *game, const Blob *grid)
{
    g_autofree bool *is_listed = g_new0(bool, game->tile_count);
    g_string_append(out, ", \"tiles\": [");
    for (size_t i = 0; i < grid->size / sizeof(uint16_t); i++) {
        const int tile = zone_grid_tile(game, grid, i);
        if (tile != NO_ID && !is_listed[tile]) {
            json_write_template(out, "#,", &tile);
            is_listed[tile] = true;
        }
    }
    g_string_append_c(out, ']');
}

static bool write_zones(TextJob *job)
{
    const Game *game = ((const Adventure *)job->subject)->game;
    g_string_append(job->out, "window.zoneContents = {...window.zoneContents,\n");
    for (int id = (int)job->item * ZONES_PER_FILE; id < ((int)job->item + 1) * ZONES_PER_FILE;
         id++) {
        const ZoneRecord *record = game_zone(game, id);
        g_autoptr(GString) script = g_string_new(nullptr);
        if (record == nullptr || !script_write(script, game, record, job->error))
            continue;
        json_write_template(job->out, "\"#\": {\"script\": ", &id);
        if (!json_write_string(job->out, script->str, job->error))
            return false;
        g_autoptr(Zone) zone = zone_load(game, record, ZONE_OBJECTS, nullptr, job->error);
        if (zone != nullptr)
            write_objects(job->out, zone);
        g_autoptr(Blob) grid = zone_load_grid(game, record, job->error);
        if (grid != nullptr)
            write_tiles(job->out, game, grid);
        g_string_append(job->out, "},\n");
    }
    g_string_append(job->out, "};\n");
    return true;
}

bool fill_gallery_data(FolderBuilder *builder)
{
    const Adventure *adventure = builder->subject;
    builder_add_text(builder, g_strdup("files.js"),
                     (TextRecipe){write_files, adventure, .is_long = true});
    for (uint32_t table = 0; table < G_N_ELEMENTS(TABLES); table++)
        builder_add_text(builder, g_strconcat(TABLES[table].key, ".js", nullptr),
                         (TextRecipe){write_table, adventure, table, .is_long = true});
    for (uint32_t file = 0; file * ZONES_PER_FILE < adventure->game->zones->len; file++)
        builder_add_text(builder, g_strdup_printf("zones-%u.js", file),
                         (TextRecipe){write_zones, adventure, file, .is_long = true});
    return true;
}
