/* Bounds on what an archive may ask for, each far above any real file. docs/damage.md lists them.
 */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_ENTRIES = 250000,
    LIMIT_SECTIONS = 4096,
    LIMIT_FRAMES_PER_SPRITE = 65535,
    LIMIT_FRAMES_PER_ARCHIVE = 1000000,
    LIMIT_NODES = 2000000,
    LIMIT_PIXELS = 1 << 26,
    LIMIT_TILES = 65535,
    LIMIT_ZONE_OBJECTS = 4096,
    LIMIT_ZONE_BYTES = 4 << 20,
    LIMIT_SOUND_NAME_BYTES = 260,
    LIMIT_PARSED_SECTION_BYTES = 32 << 20,
    LIMIT_PALETTE_FILE_BYTES = 1 << 20,
    LIMIT_JOURNAL_RANGES = 500000,
};

#endif
