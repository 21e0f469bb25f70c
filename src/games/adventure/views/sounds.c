#include "games/adventure/views/sounds.h"

#include "base/names.h"
#include "base/text.h"

#define SUBFOLDER "sfx"

typedef struct {
    const Source *source;
    Access access;
} Sound;

/* A link came with the archive too, and could give any file a sound's name. */
static bool is_sound(const Member *member)
{
    RetroarcError ignored;
    uint8_t head[SOURCE_HEAD_SIZE];
    if (member->source == NULL)
        return false;
    return !member->is_link || (source_head(member->source, head, &ignored) &&
                                (memcmp(head, "RIFF", 4) == 0 || memcmp(head, "MThd", 4) == 0));
}

/*
 * The name is a stranger's text. It is only ever compared with the names that a folder lists, so it
 * can lead nowhere else. The error's code is ENOENT unless a read failed.
 */
static bool find_sound(Container *neighbours, const char *name, Sound *sound, RetroarcError *error)
{
    error->code = ENOENT;
    if (name == NULL ||
        !text_has_any_extension(name, (const char *[]){".wav", ".mid", ".midi", ".rmi", NULL}))
        return false;
    Member *member = container_find(neighbours, name, error);
    Member *folder = NULL;
    if ((member == NULL || !is_sound(member)) && error->code == ENOENT) {
        folder = container_find(neighbours, SUBFOLDER, error);
        member = folder != NULL && folder->source == NULL
                     ? container_find(folder->folder, name, error)
                     : NULL;
    }
    if (member == NULL || !is_sound(member))
        return false;
    *sound = (Sound){member->source,
                     folder != NULL ? access_to_both(member_access(member), member_access(folder))
                                    : member_access(member)};
    return true;
}

bool sounds_exist(const Game *game, Container *neighbours)
{
    RetroarcError error;
    Reader reader = reader_of(game, &error);
    for (int id = 0; id < (int)game_sound_count(&reader); id++) {
        g_autofree char *name = game_sound_name(&reader, id);
        if (find_sound(neighbours, name, &(Sound){0}, &error) || error.code != ENOENT)
            return true;
    }
    return reader.failed;
}

Access sounds_access(Container *neighbours)
{
    RetroarcError ignored;
    Member *folder = container_find(neighbours, SUBFOLDER, &ignored);
    return folder != NULL && folder->source == NULL ? member_access(folder)
                                                    : (Access){.mask = ACCESSPERMS};
}

bool sounds_fill(FolderBuilder *builder, const Game *game, Container *neighbours)
{
    Reader reader = reader_of(game, builder->error);
    g_autoptr(GTree) seen = name_map_new(NULL);
    g_autoptr(Names) names = names_new();
    for (int id = 0; id < (int)game_sound_count(&reader); id++) {
        RetroarcError error;
        Sound sound;
        g_autofree char *name = game_sound_name(&reader, id);
        g_autofree char *folded = name != NULL ? name_folded(name) : NULL;
        if (name == NULL || g_tree_lookup_node(seen, folded) != NULL)
            continue;
        g_autofree char *clean = name_clean(name);
        if (find_sound(neighbours, name, &sound, &error))
            builder_add_source(builder, names_claim(names, clean), sound.source, sound.access);
        else if (error.code != ENOENT)
            builder_add_failure(builder, names_claim(names, clean), &error);
        g_tree_insert(seen, g_steal_pointer(&folded), NULL);
    }
    return !reader.failed;
}
