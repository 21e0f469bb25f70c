/* What a game tells the tree about its files. games/registry.c lists the games. */
#ifndef VFS_FORMAT_H
#define VFS_FORMAT_H

#include "base/problems.h"
#include "formats/palette.h"
#include "io/entry.h"
#include "io/source.h"

#include <jansson.h>

/* The code of the error of a file, such as a saved game, that has no data file that it fits. */
enum { ERROR_NO_DATA_FILE = ENOLINK };

typedef struct Archive Archive;
struct FolderBuilder;

/* A file that may be a game's. */
typedef struct {
    const Source *source;
    uint8_t head[SOURCE_HEAD_SIZE]; /* zeros past its end, and if it could not be read */
} Probe;

typedef struct {
    const char *format;
    const char *release;  /* nullptr if unknown */
    const char *encoding; /* nullptr for a format whose text has no choice of one */
    const char *encoding_reason;
    const char *data_file; /* nullptr unless the format needs one */
    const Source *source;  /* nullptr if only the manifest's size is wanted */
    const Entries *entries;
    const GPtrArray *raw_names; /* one for each entry */
    const Problems *problems;
} Manifest;

bool manifest_write(GString *out, const Manifest *manifest, RetroarcError *error);

typedef struct Format {
    const char *description;       /* for help texts: "Some Game ABC files" */
    const char *const *extensions; /* that its files usually have; ends with nullptr */
    bool (*identify)(const Probe *probe);
    /* Reads the index into the archive's entries and problems; sets its kind, title and state. */
    bool (*read_index)(Archive *archive, RetroarcError *error);
    /* Adds the format's own folders to the archive's top folder. */
    void (*fill)(Archive *archive, struct FolderBuilder *builder);
    void (*free_state)(void *state);

    /* The rest may be nullptr. */
    void (*note_what_is_missing)(Archive *archive);              /* from the folder that holds it */
    void (*inspect)(const Archive *archive, Problems *problems); /* what is not in the index */
    /* Fills in the manifest's release and encoding. */
    bool (*describe)(const Archive *archive, Manifest *manifest, RetroarcError *error);
    /* The error's code is ENOENT if the entry is not of a kind that has colours. */
    bool (*read_palette)(const Archive *archive, size_t entry, Palette *palette,
                         RetroarcError *error);
    const struct Packer *packer;
    /* Its `read_index` may fail with ERROR_NO_DATA_FILE. In a folder, it then stays a file. */
    bool needs_data_file;
    const char *raw_extension;
    const char
        *sound_folder; /* if its sounds/ are files beside it, or in a subfolder of this name */
    /* For the gallery: the game that a file of this name would be the heart of, or nullptr. */
    const char *(*title_of)(const char *file_name);
    const char *const *own_names; /* that only this game's files have; ends with nullptr */
    bool is_in_several_files;     /* all in one folder, which then gets one gallery */
    const char *cover;            /* the path of the picture that stands for the game */
    /* JavaScript that tells the gallery what to show. Without it, that is the tree's files. */
    const unsigned char *gallery_script;
    json_t *(*gallery_facts)(const Archive *archive); /* for that script */
    bool gallery_lists_files; /* the script does that, from a file of its own */
} Format;

/* `formats` ends with nullptr. The error's code is EMEDIUMTYPE if the file is no game's. */
const Format *format_identify(const Format *const *formats, const Source *source,
                              RetroarcError *error);

bool format_suggested_by(const Format *const *formats, const char *file_name);

/* The descriptions, with `separator` between them. Free it. */
char *format_list(const Format *const *formats, const char *separator);

/* retroarc_open, for these formats. The list ends with nullptr. */
Retroarc *tree_open(const char *path, const RetroarcOptions *options, const Format *const *formats,
                    RetroarcError *error);

#endif
