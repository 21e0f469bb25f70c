/* sounds/: a DTA or DAW only names its sounds, and the files lie beside it or in sfx/ there. */
#include "games/adventure/views/folders.h"

#include "base/names.h"
#include "base/text.h"
#include "io/floppy_file.h"

/* A link came with the archive too, and could give any file a sound's name. */
static bool is_sound(const Member *member)
{
    RetroarcError ignored;
    uint8_t head[SOURCE_HEAD_SIZE];
    if (member->source == nullptr)
        return false;
    return !member->is_link || (source_head(member->source, head, &ignored) &&
                                (memcmp(head, "RIFF", 4) == 0 || memcmp(head, "MThd", 4) == 0));
}

static const Source *find_in(Loans *loans, const Archive *archive, const Member *folder,
                             const char *name, RetroarcError *error)
{
    const Member *member = borrow_file(loans, archive, folder, name, error);
    if (member != nullptr && is_sound(member))
        return member->source;
    g_autofree char *packed = floppy_name_of(name);
    member = error->code == ENOENT ? borrow_file(loans, archive, folder, packed, error) : nullptr;
    if (member == nullptr || member->source == nullptr || member->is_link)
        return nullptr;
    Source *expanded = floppy_file_open(member->source, archive->tree->store, error);
    if (expanded == nullptr && error->code == EMEDIUMTYPE)
        error->code = ENOENT;
    return tree_keep(archive->tree, expanded, (GDestroyNotify)source_free);
}

/*
 * The name is a stranger's text. It is only ever compared with the names that a folder lists, so it
 * can lead nowhere else. The error's code is ENOENT unless a read failed.
 */
static const Source *find_sound(Loans *loans, const Archive *archive, const char *name,
                                RetroarcError *error)
{
    error->code = ENOENT;
    if (name == nullptr ||
        !text_has_any_extension(name, (const char *[]){".wav", ".mid", ".midi", ".rmi", nullptr}))
        return nullptr;
    const Source *sound = find_in(loans, archive, nullptr, name, error);
    const Member *folder = sound == nullptr && error->code == ENOENT
                               ? borrow_file(loans, archive, nullptr, SOUND_FOLDER, error)
                               : nullptr;
    return folder != nullptr && folder->source == nullptr
               ? find_in(loans, archive, folder, name, error)
               : sound;
}

bool sounds_exist(const Archive *archive, const Game *game)
{
    Loans loans = loans_new(archive->tree);
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    for (int id = 0; id < (int)game_sound_count(&reader); id++) {
        g_autofree char *name = game_sound_name(&reader, id);
        if (find_sound(&loans, archive, name, &error) != nullptr || error.code != ENOENT)
            return true;
    }
    return reader.failed;
}

bool sounds_fill(FolderBuilder *builder, const Archive *archive, const Game *game)
{
    /* The folder tells which sounds that one has. Each sound is as private as its own file. */
    borrow_file(&builder->loans, archive, nullptr, SOUND_FOLDER, builder->error);
    Reader reader = reader_of(game, builder->error);
    g_autoptr(GTree) seen = name_map_new(nullptr);
    g_autoptr(Names) names = names_new();
    for (int id = 0; id < (int)game_sound_count(&reader); id++) {
        RetroarcError error;
        Loans loans = {.access.mask = ACCESSPERMS};
        g_autofree char *name = game_sound_name(&reader, id);
        g_autofree char *folded = name != nullptr ? name_folded(name) : nullptr;
        if (name == nullptr || g_tree_lookup_node(seen, folded) != nullptr)
            continue;
        g_autofree char *clean = name_clean(name);
        const Source *sound = find_sound(&loans, archive, name, &error);
        if (sound != nullptr)
            builder_add_source(builder, names_claim(names, clean), sound, loans.access);
        else if (error.code != ENOENT)
            builder_add_failure(builder, names_claim(names, clean), &error);
        g_tree_insert(seen, g_steal_pointer(&folded), nullptr);
    }
    return !reader.failed;
}
