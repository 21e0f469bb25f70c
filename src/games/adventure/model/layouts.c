#include "games/adventure/model/layouts.h"

#include "base/limits.h"

/* Some blocks' sizes count their own tag and size too. */
enum { WITH_HEADER = SECTION_HEADER_SIZE };

static void transfer_sound(Codec *codec, void *record)
{
    Sound *sound = record;
    codec_counted_run(codec, &sound->path, 1);
    const size_t length = text_up_to_nul(sound->path.bytes, sound->path.size).size;
    codec_expect(codec, length + 1 == sound->path.size);
    codec_require(codec, length <= LIMIT_SOUND_NAME_BYTES, "its name is past the limit on length");
}

static void transfer_tile(Codec *codec, void *tile)
{
    codec_u32(codec, &((Tile *)tile)->flags);
    codec_run(codec, &((Tile *)tile)->pixels, TILE_PIXELS);
}

static void transfer_tile_name(Codec *codec, void *tile)
{
    codec_bytes(codec, &((Tile *)tile)->name, tile_name_size(codec->dialect));
}

static void transfer_gender(Codec *codec, void *tile)
{
    codec_u16(codec, &((Tile *)tile)->gender);
}

static void transfer_puzzle(Codec *codec, void *record)
{
    Puzzle *puzzle = record;
    const size_t items = codec->dialect == DIALECT_DTA ? PUZZLE_ITEMS : 1;
    codec_block(codec, "IPUZ", &puzzle->size);
    codec_s32(codec, &puzzle->type);
    for (size_t i = 0; i < items; i++)
        codec_s32(codec, &puzzle->item_classes[i]);
    codec_u16(codec, &puzzle->unknown);
    for (size_t i = 0; i < PUZZLE_TEXTS; i++)
        codec_counted_run(codec, &puzzle->texts[i], 1);
    for (size_t i = 0; i < items; i++)
        codec_u16(codec, &puzzle->items[i]);
    codec_end_size(codec, &puzzle->size, 0);
    if (items < PUZZLE_ITEMS)
        puzzle->items[1] = NO_ID;
}

static void transfer_puzzle_name(Codec *codec, void *puzzle)
{
    codec_bytes(codec, &((Puzzle *)puzzle)->name, SHORT_NAME_SIZE);
}

static void transfer_character(Codec *codec, void *record)
{
    Character *character = record;
    codec_block(codec, "ICHA", &character->size);
    codec_bytes(codec, &character->name, SHORT_NAME_SIZE);
    codec_u16(codec, &character->kind);
    codec_u16(codec, &character->movement);
    if (codec->dialect == DIALECT_DTA)
        codec_bytes(codec, character->unknown, sizeof character->unknown);
    for (size_t i = 0; i < CHARACTER_FRAMES; i++)
        codec_u16(codec, &character->frames[i]);
    codec_end_size(codec, &character->size, 0);
}

static void transfer_health(Codec *codec, void *character)
{
    codec_s16(codec, &((Character *)character)->reference);
    codec_s16(codec, &((Character *)character)->health);
}

static void transfer_damage(Codec *codec, void *character)
{
    codec_s16(codec, &((Character *)character)->damage);
}

static void limit_objects(Codec *codec)
{
    if (codec->in == nullptr || codec_peek_u16(codec) <= LIMIT_ZONE_OBJECTS)
        return;
    cursor_u16(codec->in);
    cursor_fail(codec->in, "the count of hotspots or monsters is past the limit");
}

static void transfer_hotspot(Codec *codec, void *record)
{
    Hotspot *hotspot = record;
    codec_u32(codec, &hotspot->type);
    codec_u16(codec, &hotspot->x);
    codec_u16(codec, &hotspot->y);
    codec_u16(codec, &hotspot->enabled);
    codec_u16(codec, &hotspot->argument);
    codec_expect(codec, hotspot->type <= UINT8_MAX && hotspot->enabled == 1);
}

static void transfer_hotspots(Codec *codec, void *zone)
{
    limit_objects(codec);
    codec_expect(codec, codec_peek_u16(codec) > 0);
    CODEC_LIST(codec, ((Zone *)zone)->hotspots, transfer_hotspot);
}

static void transfer_monster(Codec *codec, void *record)
{
    Monster *monster = record;
    codec_u16(codec, &monster->character);
    codec_u16(codec, &monster->x);
    codec_u16(codec, &monster->y);
    if (codec->dialect == DIALECT_DAW)
        return;
    codec_u16(codec, &monster->loot);
    codec_u32(codec, &monster->drops_loot);
    for (size_t i = 0; i < MONSTER_WAYPOINTS; i++) {
        codec_s32(codec, &monster->waypoints[i][0]);
        codec_s32(codec, &monster->waypoints[i][1]);
    }
}

static void transfer_tile_list(Codec *codec, Zone *zone, TileList list)
{
    codec_counted_run(codec, &zone->tile_lists[list], sizeof(uint16_t));
}

static void transfer_izax(Codec *codec, void *record)
{
    Zone *zone = record;
    codec_block(codec, "IZAX", &zone->sizes[0]);
    codec_u16(codec, &zone->izax_unknown);
    limit_objects(codec);
    CODEC_LIST(codec, zone->monsters, transfer_monster);
    transfer_tile_list(codec, zone, LIST_REQUIRED_ITEMS);
    if (codec->dialect == DIALECT_DTA)
        transfer_tile_list(codec, zone, LIST_GOAL_ITEMS);
    codec_end_size(codec, &zone->sizes[0], WITH_HEADER);
}

static void transfer_izx2(Codec *codec, void *record)
{
    Zone *zone = record;
    codec_block(codec, "IZX2", &zone->sizes[1]);
    transfer_tile_list(codec, zone, LIST_PROVIDED_ITEMS);
    codec_end_size(codec, &zone->sizes[1], WITH_HEADER);
}

static void transfer_izx3(Codec *codec, void *record)
{
    Zone *zone = record;
    codec_block(codec, "IZX3", &zone->sizes[2]);
    transfer_tile_list(codec, zone, LIST_NPCS);
    codec_end_size(codec, &zone->sizes[2], WITH_HEADER);
}

static void transfer_izx4(Codec *codec, void *record)
{
    Zone *zone = record;
    codec_block(codec, "IZX4", &zone->sizes[3]);
    codec_u16(codec, &zone->izx4_unknown);
    codec_end_size(codec, &zone->sizes[3], 0);
}

static void transfer_step(Codec *codec, Step *step, const Opcode *(*find)(Dialect, uint16_t))
{
    codec_u16(codec, &step->opcode);
    step->meaning = codec->arena != nullptr || codec->in == nullptr
                        ? find(codec->dialect, step->opcode)
                        : nullptr;
    for (size_t i = 0; i < STEP_ARGUMENTS; i++) {
        uint16_t field = (uint16_t)step->arguments[i];
        codec_u16(codec, &field);
        /* Ids are unsigned, but share their field with signed numbers and with -1. */
        step->arguments[i] =
            field != NO_ID && opcode_takes_id(step->meaning, i) ? field : (int16_t)field;
    }
    codec_counted_run(codec, &step->text, 1);
}

static void transfer_condition(Codec *codec, void *step)
{
    transfer_step(codec, step, opcode_condition);
}

static void transfer_instruction(Codec *codec, void *step)
{
    transfer_step(codec, step, opcode_instruction);
}

static void transfer_action(Codec *codec, void *record)
{
    Action *action = record;
    codec_block(codec, "IACT", &action->size);
    CODEC_LIST(codec, action->conditions, transfer_condition);
    CODEC_LIST(codec, action->instructions, transfer_instruction);
    if (codec->dialect == DIALECT_DTA) /* in a DAW it is always 0 */
        codec_end_size(codec, &action->size, 0);
}

void transfer_actions(Codec *codec, void *zone)
{
    codec_expect(codec, codec_peek_u16(codec) > 0);
    CODEC_LIST(codec, ((Zone *)zone)->actions, transfer_action);
}

/* The list ends with NO_ID rather than starts with a count. */
static size_t count_action_names(Cursor ahead)
{
    size_t count = 0;
    while (cursor_u16(&ahead) != NO_ID && ahead.problem == nullptr && count < NO_ID) {
        count++;
        cursor_take(&ahead, SHORT_NAME_SIZE);
    }
    return count;
}

static void transfer_action_names(Codec *codec, void *record)
{
    Zone *zone = record;
    if (codec->arena != nullptr) {
        zone->action_names.count = count_action_names(*codec->in);
        zone->action_names.items =
            arena_alloc(codec->arena, zone->action_names.count, sizeof(ActionName));
    }
    for (size_t i = 0, lowest = 0;; i++) {
        ActionName end = {.action = NO_ID};
        ActionName *name = i < zone->action_names.count ? &zone->action_names.items[i] : &end;
        codec_u16(codec, &name->action);
        if (name->action == NO_ID || (codec->in != nullptr && codec->in->problem != nullptr))
            return;
        codec_require(codec, name->action + 1U != lowest, "the names of its actions repeat an id");
        codec_expect(codec, name->action >= lowest && name->action <= lowest + UINT8_MAX);
        codec_bytes(codec, &name->name, SHORT_NAME_SIZE);
        lowest = name->action + 1U;
    }
}

void zone_name_actions(Zone *zone)
{
    for (size_t i = 0; i < zone->action_names.count; i++) {
        const ActionName *name = &zone->action_names.items[i];
        if (name->action < zone->actions.count)
            zone->actions.items[name->action].name = name_text(&name->name);
    }
}

static void transfer_zone_name(Codec *codec, void *zone)
{
    codec_bytes(codec, &((Zone *)zone)->name, SHORT_NAME_SIZE);
}

/* A DTA wraps the IZON block, which is all that a DAW has, in a planet, a size and an index. */
void transfer_zone_header(Codec *codec, ZoneHeader *header)
{
    const bool is_dta = codec->dialect == DIALECT_DTA;
    if (is_dta) {
        codec_u16(codec, &header->planet);
        codec_size(codec, &header->record_size);
        codec_u16(codec, &header->index);
    }
    codec_bytes(codec, header->tag, TAG_SIZE);
    codec_size(codec, &header->size);
    codec_u16(codec, &header->width);
    codec_u16(codec, &header->height);
    codec_u32(codec, &header->type);
    if (is_dta) {
        codec_u16(codec, &header->shared_counter);
        codec_u16(codec, &header->planet_again);
    }
}

/* A DAW keeps each of a zone's parts in a section of its own, and a DTA has them here, in a row. */
static void transfer_zone(Codec *codec, void *record)
{
    Zone *zone = record;
    transfer_zone_header(codec, &zone->header);
    codec_run(codec, &zone->grid, zone_grid_size(&zone->header));
    codec_end_size(codec, &zone->header.size, WITH_HEADER);
    if (codec->dialect == DIALECT_DAW)
        return;
    transfer_zone_objects(codec, zone);
    transfer_actions(codec, zone);
    codec_end_size(codec, &zone->header.record_size, 0);
}

void transfer_zone_objects(Codec *codec, Zone *zone)
{
    transfer_hotspots(codec, zone);
    transfer_izax(codec, zone);
    transfer_izx2(codec, zone);
    transfer_izx3(codec, zone);
    transfer_izx4(codec, zone);
}

const TableLayout TABLE_LAYOUTS[] = {
    {TAG_SNDS, LIST_COUNTED, FAMILY_SOUND, .transfer = transfer_sound},
    {TAG_TILE, LIST_BARE, FAMILY_TILE, transfer_tile, .same_size = true},
    {TAG_ZONE, LIST_COUNTED, FAMILY_ZONE, .transfer = transfer_zone},
    {TAG_ZAUX, LIST_BARE, FAMILY_ZONE, .transfer = transfer_izax},
    {TAG_ZAX2, LIST_BARE, FAMILY_ZONE, .transfer = transfer_izx2},
    {TAG_ZAX3, LIST_BARE, FAMILY_ZONE, .transfer = transfer_izx3},
    {TAG_ZAX4, LIST_BARE, FAMILY_ZONE, .transfer = transfer_izx4},
    {TAG_HTSP, LIST_OF_SOME_IDS, FAMILY_ZONE, .transfer = transfer_hotspots},
    {TAG_ACTN, LIST_OF_SOME_IDS, FAMILY_ZONE, .transfer = transfer_actions},
    {TAG_ANAM, LIST_OF_SOME_IDS, FAMILY_ZONE, .transfer = transfer_action_names},
    {TAG_ZNAM, LIST_OF_SOME_IDS, FAMILY_ZONE, transfer_zone_name, .same_size = true},
    {TAG_PUZ2, LIST_OF_ALL_IDS, FAMILY_PUZZLE, .transfer = transfer_puzzle},
    {TAG_PNAM, LIST_COUNTED, FAMILY_PUZZLE, transfer_puzzle_name, .same_size = true},
    {TAG_CHAR, LIST_OF_ALL_IDS, FAMILY_CHARACTER, .transfer = transfer_character},
    {TAG_CHWP, LIST_OF_SOME_IDS, FAMILY_CHARACTER, transfer_health, .same_size = true},
    {TAG_CAUX, LIST_OF_SOME_IDS, FAMILY_CHARACTER, transfer_damage, .same_size = true},
    {TAG_TNAM, LIST_OF_SOME_IDS, FAMILY_TILE, transfer_tile_name, .same_size = true},
    {TAG_TGEN, LIST_BARE, FAMILY_TILE, transfer_gender, .same_size = true},
    {},
};

const TableLayout *table_layout(Dialect dialect, Tag tag)
{
    for (const TableLayout *layout = TABLE_LAYOUTS; layout->transfer != nullptr; layout++)
        if (layout->tag == tag && (tag == TAG_TGEN || tag_is_required(dialect, tag)))
            return layout;
    return nullptr;
}

const char *family_noun(Family family)
{
    static const char *const NOUNS[FAMILY_COUNT] = {"sound", "tile", "zone", "puzzle", "character"};
    return NOUNS[family];
}
