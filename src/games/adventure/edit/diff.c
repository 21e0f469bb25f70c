/* What differs between two models, and the files that would make the one into the other. */
#include "edit/diff.h"

#include "base/text.h"
#include "games/adventure/edit/script.h"
#include "games/adventure/model/vocabulary.h"
#include "games/adventure/views/folders.h"
#include "games/adventure/views/maps.h"
#include "games/adventure/views/sprites.h"
#include "games/adventure/views/text_files.h"

typedef struct {
    DiffJob *job;
    const Model *old;
    const Model *new;
    Reader before;
    Reader after;
    RetroarcError *error;
} Models;

/* Takes both names. */
static bool copy(const Models *models, const char *folder, char *from, char *to)
{
    g_autofree char *from_path = g_strconcat(folder, from, nullptr);
    g_autofree char *to_path = g_strconcat(folder, to, nullptr);
    g_free(from);
    g_free(to);
    return diff_copy(models->job, from_path, to_path, models->error);
}

/* A record shows the names of those that it refers to, but is not changed by their renaming. */
static json_t *record_without_labels(Reader *reader, Family family, size_t id)
{
    json_t *record =
        id < game_data_count(reader, family) ? game_data_record(reader, family, id) : nullptr;
    json_object_del(json_object_get(record, "weapon"), "name");
    json_object_del(json_object_get(record, "sound"), "name");
    for (size_t i = 0; i < PUZZLE_ITEMS; i++)
        json_object_del(json_array_get(json_object_get(record, "items"), i), "name");
    return record;
}

static void describe_change(GString *out, const char *key, const json_t *before, const json_t *now)
{
    g_string_append_printf(out, "%s%s", out->len > 0 ? ", " : "", key);
    if (json_is_array(now) || json_is_object(now) || before == nullptr)
        return;
    g_autofree char *from = json_dumps(before, JSON_ENCODE_ANY);
    g_autofree char *to = json_dumps(now, JSON_ENCODE_ANY);
    g_string_append_printf(out, " %s -> %s", from, to);
}

/* The members that differ, with the id; nullptr if none does. */
static json_t *diff_record(Models *models, Family family, size_t id)
{
    g_autoptr(json_t) before = record_without_labels(&models->before, family, id);
    g_autoptr(json_t) now = record_without_labels(&models->after, family, id);
    if (json_equal(before, now) || (!json_is_object(before) && !json_is_object(now)))
        return nullptr;
    json_t *changed = json_is_object(now) ? json_pack("{s:i}", "id", (int)id) : nullptr;
    g_autoptr(GString) words = g_string_new(nullptr);
    for (void *each = json_object_iter(now); each != nullptr;
         each = json_object_iter_next(now, each)) {
        const char *key = json_object_iter_key(each);
        if (!json_equal(json_object_get(before, key), json_object_iter_value(each))) {
            json_object_set(changed, key, json_object_iter_value(each));
            describe_change(words, key, json_object_get(before, key), json_object_iter_value(each));
        }
    }
    diff_say(models->job, "%s %zu: %s", family_noun(family), id,
             !json_is_object(now)      ? "removed"
             : !json_is_object(before) ? "added"
             : words->len > 0          ? words->str
                                       : "gender");
    return changed;
}

static json_t *row_at(void *rows, size_t index)
{
    return json_incref(json_array_get(rows, index));
}

static bool diff_table(Models *models, Family family)
{
    g_autoptr(json_t) rows = json_array();
    for (size_t id = 0; id < MAX(game_data_count(&models->before, family),
                                 game_data_count(&models->after, family));
         id++)
        json_array_append_new(rows, diff_record(models, family, id));
    if (json_array_size(rows) == 0 || models->job->files == nullptr)
        return true;
    g_autofree char *path = g_strdup_printf("data/%ss.json", family_noun(family));
    GString *text = g_string_new(nullptr);
    const bool is_written = json_write_list(
        text, (JsonList){nullptr, json_array_size(rows), row_at, .context = rows}, models->error);
    diff_add(models->job, path, blob_from_text(text));
    return is_written;
}

static bool diff_pictures(Models *models)
{
    const ModelSection *before = model_section(models->old, TAG_STUP);
    const ModelSection *after = model_section(models->new, TAG_STUP);
    if (before != nullptr && after != nullptr && !raw_texts_equal(before->body, after->body)) {
        diff_say(models->job, "the startup picture: repainted");
        if (!diff_copy(models->job, "images/startup.png", "images/startup.png", models->error))
            return false;
    }
    for (uint32_t id = 0; id < models->new->game->tile_count; id++) {
        const RawText old = ((const Tile *)model_record(models->old, FAMILY_TILE, id))->pixels;
        if (raw_texts_equal(old,
                            ((const Tile *)model_record(models->new, FAMILY_TILE, id))->pixels))
            continue;
        if (old.size > 0)
            diff_say(models->job, "tile %u: repainted", id);
        if (!copy(models, "tiles/", tile_file_name(models->new->game, id, nullptr),
                  tile_file_name(models->old->game, id, nullptr)))
            return false;
    }
    return true;
}

static bool hotspots_are_alike(const Zone *a, const Zone *b)
{
    bool are_alike = a->hotspots.count == b->hotspots.count;
    for (size_t i = 0; are_alike && i < a->hotspots.count; i++) {
        const Hotspot *x = &a->hotspots.items[i];
        const Hotspot *y = &b->hotspots.items[i];
        are_alike =
            x->type == y->type && x->x == y->x && x->y == y->y && x->argument == y->argument;
    }
    return are_alike;
}

static bool monsters_are_alike(const Zone *a, const Zone *b)
{
    bool are_alike = a->monsters.count == b->monsters.count;
    for (size_t i = 0; are_alike && i < a->monsters.count; i++) {
        const Monster *x = &a->monsters.items[i];
        const Monster *y = &b->monsters.items[i];
        g_autofree char *x_route = monster_waypoints(x);
        g_autofree char *y_route = monster_waypoints(y);
        are_alike = x->character == y->character && x->x == y->x && x->y == y->y &&
                    strcmp(x_route, y_route) == 0 &&
                    (x->drops_loot ? x->loot : NO_ID) == (y->drops_loot ? y->loot : NO_ID);
    }
    return are_alike;
}

static bool properties_are_alike(const Zone *a, const Zone *b)
{
    bool are_alike = a->header.type == b->header.type && a->header.planet == b->header.planet &&
                     a->header.shared_counter == b->header.shared_counter &&
                     a->izax_unknown == b->izax_unknown && a->izx4_unknown == b->izx4_unknown &&
                     raw_texts_equal(name_text(&a->name), name_text(&b->name));
    for (TileList list = 0; list < LIST_COUNT; list++)
        are_alike &= raw_texts_equal(a->tile_lists[list], b->tile_lists[list]);
    return are_alike;
}

static void diff_map(DiffJob *job, size_t id, const Zone *old, const Zone *new)
{
    size_t cells = 0;
    const size_t cell_size = ZONE_LAYERS * sizeof(uint16_t);
    if (old->header.width != new->header.width || old->header.height != new->header.height)
        diff_say(job, "zone %zu: size %ux%u -> %ux%u", id, old->header.width, old->header.height,
                 new->header.width, new->header.height);
    else
        for (size_t at = 0; at < new->grid.size; at += cell_size)
            cells += memcmp(old->grid.bytes + at, new->grid.bytes + at, cell_size) != 0;
    if (cells > 0)
        diff_say(job, "zone %zu: tiles in %zu cell%s", id, cells, text_plural_ending(cells));
    if (!properties_are_alike(old, new))
        diff_say(job, "zone %zu: properties", id);
    if (!hotspots_are_alike(old, new))
        diff_say(job, "zone %zu: hotspots (%zu -> %zu)", id, old->hotspots.count,
                 new->hotspots.count);
    if (!monsters_are_alike(old, new))
        diff_say(job, "zone %zu: monsters (%zu -> %zu)", id, old->monsters.count,
                 new->monsters.count);
}

static void diff_script(DiffJob *job, size_t id, const Zone *old, const Zone *new)
{
    g_autofree bool *taken = g_new0(bool, old->actions.count + 1);
    g_autofree int *sources = g_new0(int, new->actions.count + 1);
    for (size_t i = 0, next = 0; i < new->actions.count; i++) {
        sources[i] = script_find_action(old, &new->actions.items[i], (int)next, taken);
        next = sources[i] >= 0 ? (size_t)sources[i] + 1 : next + 1;
        if (sources[i] >= 0)
            taken[sources[i]] = true;
    }
    for (size_t i = 0, next = 0; i < new->actions.count; i++) {
        const bool is_edit = sources[i] < 0 && next < old->actions.count && !taken[next];
        if (sources[i] < 0)
            diff_say(job, "zone %zu action %zu: %s", id, i, is_edit ? "changed" : "added");
        else if ((size_t)sources[i] + 1 < next)
            diff_say(job, "zone %zu action %zu: only moved, from %d", id, i, sources[i]);
        if (is_edit)
            taken[next++] = true;
        else if (sources[i] >= 0)
            next = (size_t)sources[i] + 1;
    }
    for (size_t i = 0; i < old->actions.count; i++)
        if (!taken[i])
            diff_say(job, "zone %zu action %zu: removed", id, i);
}

static bool copy_zone_file(const Models *models, const char *folder, unsigned id,
                           const char *extension)
{
    return copy(models, folder, zone_file_name(models->new->game, id, extension),
                zone_file_name(models->old->game, id, extension));
}

static bool diff_zones(Models *models)
{
    DiffJob *job = models->job;
    const size_t before = model_count(models->old, FAMILY_ZONE);
    const size_t after = model_count(models->new, FAMILY_ZONE);
    for (unsigned id = 0; id < after; id++) {
        const Zone *old = model_record(models->old, FAMILY_ZONE, id);
        const Zone *new = model_record(models->new, FAMILY_ZONE, id);
        size_t said = job->differences->len;
        if (id < before)
            diff_map(job, id, old, new);
        else
            diff_say(job, "zone %u: added", id);
        if (job->differences->len > said && !copy_zone_file(models, "maps/", id, ".tmj"))
            return false;
        said = job->differences->len;
        diff_script(job, id, old, new);
        if (job->differences->len > said && !copy_zone_file(models, "scripts/", id, ".txt"))
            return false;
    }
    for (size_t id = after; id < before; id++)
        diff_say(job, "zone %zu: removed", id);
    return true;
}

static Model *read_model(const Archive *archive, RetroarcError *error)
{
    return model_read(((const Adventure *)archive->state)->game, archive->entries, error);
}

/* Those that we do not know the meaning of. */
static void diff_other_sections(DiffJob *job, const Model *first, const Model *second,
                                const char *word)
{
    for (size_t i = 0; i < first->sections->len; i++) {
        const ModelSection *section = &g_array_index(first->sections, ModelSection, i);
        bool is_there = tag_find(section->name) != TAG_UNKNOWN;
        for (size_t other = 0; other < second->sections->len; other++) {
            const ModelSection *each = &g_array_index(second->sections, ModelSection, other);
            is_there |= strcmp(each->name, section->name) == 0 &&
                        raw_texts_equal(each->body, section->body);
        }
        if (!is_there)
            diff_say(job, "section %s: %s", section->name, word);
    }
}

bool adventure_diff(DiffJob *job, RetroarcError *error)
{
    g_autoptr(Model) old = read_model(job->old, error);
    g_autoptr(Model) new = old != nullptr ? read_model(job->new, error) : nullptr;
    if (new == nullptr)
        return false;
    Models models = {job,  old, new, reader_of(old->game, error), reader_of(new->game, error),
                     error};
    if (!diff_pictures(&models) || !diff_table(&models, FAMILY_TILE) || !diff_zones(&models) ||
        !diff_table(&models, FAMILY_PUZZLE) || !diff_table(&models, FAMILY_CHARACTER) ||
        !diff_table(&models, FAMILY_SOUND))
        return false;
    diff_other_sections(job, old, new, "only in the old file, in this form");
    diff_other_sections(job, new, old, "only in the new file, in this form");
    if (job->files != nullptr && job->files->len > 0) {
        g_autoptr(json_t) earlier = rules_list_slips(old);
        job->slips = rules_list_slips(new);
        for (void *each = json_object_iter(earlier); each != nullptr;
             each = json_object_iter_next(earlier, each))
            json_object_del(job->slips, json_object_iter_key(each));
    }
    return !models.before.failed && !models.after.failed;
}
