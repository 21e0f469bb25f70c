/* Bounds on what an archive may ask for, far above any real file: docs/damage.md. */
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
    LIMIT_SAVE_BYTES = 4 << 20,
    LIMIT_ROOM_DEPTH = 64,
    LIMIT_SOUND_NAME_BYTES = 260,
    LIMIT_PARSED_SECTION_BYTES = 32 << 20,
    LIMIT_PALETTE_FILE_BYTES = 1 << 20,
    LIMIT_DECODED_ENTRY_BYTES = 16 << 20,
    LIMIT_FLOPPY_FILE_BYTES = 64 << 20,
    LIMIT_CHECKSUMS = 500000,
    LIMIT_LINKED_FOLDERS = 4,

    /* For zips, disc images and other packages. */
    LIMIT_LEAD_IN_BYTES = 2 << 20,
    LIMIT_PROGRAM_BYTES = 512 << 10, /* before the package in a self-extractor */
    LIMIT_NESTING = 4,
    LIMIT_MEMBERS = 100000,
    LIMIT_DAMAGED_HEADERS = 16,
    LIMIT_PATH_DEPTH = 64,
    LIMIT_MEMBER_BYTES = 1 << 30,
    /* For one file on disk, with all that is inside it. */
    LIMIT_INNER_PACKAGES = 1000, /* and one more for each this many bytes of its own size: */
    LIMIT_BYTES_PER_PACKAGE = 4096,
    LIMIT_UNPACKED_BYTES = 1 << 30, /* and this many times its own size: */
    LIMIT_UNPACKED_RATIO = 50,
    /* For a whole tree. */
    LIMIT_STORE_GIBIBYTES = 2,
};

#endif
