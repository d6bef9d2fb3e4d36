/* Mixes a seed with a number as Python's `digest` does: by BLAKE2s (RFC 7693) of their digits. */
#include "world.h"

static const uint32_t INITIAL[8] = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                    0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};
/* The order in which each round reads the message's words, as hexadecimal digits from the left. */
static const uint64_t ORDERS[10] = {0x0123456789ABCDEF, 0xEA489FD61C02B753, 0xB8C052FDAE367194,
                                    0x7931DCBE265A40F8, 0x905724AFE1BC683D, 0x2C6A0B834D75FE19,
                                    0xC51FED4A0763928B, 0xDB7EC13950F4862A, 0x6FE9B308C2D714A5,
                                    0xA2847615FB9E3CD0};

static uint32_t rotated(uint32_t word, int by) { return word >> by | word << (32 - by); }

/* The first word of the 4-byte hash of a message of one block. */
static uint32_t hash(const uint32_t *message, uint32_t size) {
    uint32_t v[16];
    for (int k = 0; k < 16; k++) v[k] = INITIAL[k % 8];
    uint32_t first = v[0] ^= 0x01010004;
    v[12] ^= size;
    v[14] = ~v[14];
    for (int turn = 0; turn < 160; turn++) { /* in a round, two for each column and each diagonal */
        int word = turn % 16, line = word / 2 % 4, slant = word / 8;
        uint32_t *a = &v[line], *b = &v[4 + (line + slant) % 4];
        uint32_t *c = &v[8 + (line + 2 * slant) % 4], *d = &v[12 + (line + 3 * slant) % 4];
        *a += *b + message[ORDERS[turn / 16] >> (60 - 4 * word) & 15];
        *d = rotated(*d ^ *a, word % 2 ? 8 : 16);
        *c += *d;
        *b = rotated(*b ^ *c, word % 2 ? 7 : 12);
    }
    return first ^ v[0] ^ v[8];
}

static unsigned char *put_digits(unsigned char *out, uint64_t number) {
    if (number >= 10) out = put_digits(out, number / 10);
    *out = (unsigned char)('0' + number % 10);
    return out + 1;
}

uint32_t mfx_digest(uint64_t seed, uint32_t number) {
    uint32_t message[16] = {0};
    unsigned char *text = (unsigned char *)message;
    const unsigned char *end = put_digits(put_digits(text, seed) + 1, number);
    return hash(message, (uint32_t)(end - text)) | 1;
}
