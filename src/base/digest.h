/* SHA-256, by which a file is known again. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <nettle/base16.h>
#include <nettle/sha2.h>

typedef struct sha256_ctx Digester;

typedef struct {
    char text[2 * SHA256_DIGEST_SIZE + 1];
} Digest;

static inline Digester digester_new(void)
{
    Digester digester;
    sha256_init(&digester);
    return digester;
}

static inline void digester_add(Digester *digester, const void *bytes, size_t size)
{
    sha256_update(digester, size, bytes);
}

static inline Digest digester_end(Digester *digester)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    Digest digest = {""};
    sha256_digest(digester, sizeof bytes, bytes);
    base16_encode_update(digest.text, sizeof bytes, bytes);
    return digest;
}

#endif
