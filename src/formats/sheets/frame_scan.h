/* Sprites that are a run of frames: each a header that ends with its size, then its indices. */
#ifndef FORMATS_SHEETS_FRAME_SCAN_H
#define FORMATS_SHEETS_FRAME_SCAN_H

#include "base/problems.h"
#include "formats/sheets/sprite.h"

/* A header is a 16-bit width and height. The long form has four more bytes before them. */
typedef enum { FRAME_HEADER_SHORT = 4, FRAME_HEADER_LONG = 8 } FrameHeader;

typedef struct {
    uint64_t pixel_offset;
    uint16_t width;
    uint16_t height;
    uint8_t lead[4]; /* the first bytes of its header */
} StoredFrame;

typedef struct {
    GArray *frames; /* StoredFrame: the whole ones, empty ones included */
    uint64_t stop;  /* just past the last of them */
    bool fits;      /* too little is left for another frame */
    bool abandoned; /* for the reason in `error` */
    RetroarcError error;
} FrameScan;

/* How many more frames an archive may have. Entries can overlap, so its size is no bound. */
typedef _Atomic int64_t FrameBudget;

void frame_scan(const Source *source, Span span, FrameHeader header, FrameBudget *budget,
                FrameScan *scan);

/* For a scan that does not fit: what is wrong at `stop`. Free it. */
char *frame_scan_shortfall(const FrameScan *scan, uint64_t end);

/* A copy of `file`, in which that frame has other pixels. */
Blob *frame_replace(const Blob *file, const StoredFrame *frame, uint16_t width, uint16_t height,
                    const Blob *pixels);
/* Adds the frames that have pixels, each named by its number, and lays out the sheet. */
void sprite_add_stored_frames(Sprite *sprite, const GArray *frames, const char *name,
                              uint64_t offset, Problems *problems);

#endif
