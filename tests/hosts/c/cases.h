/* Plays the cases in cases.bin, for the programs that write results.bin. It is C and C++. */
#include "motefx.h"

#if __STDC_HOSTED__
#include <stdio.h>
#include <stdlib.h>
#else /* Windows, without its headers */
typedef struct FILE FILE;
FILE *fopen(const char *, const char *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
int fclose(FILE *);
void *malloc(size_t), free(void *), exit(int);
#endif

static const mfx_host HOST = {malloc, free};

/* A block is its size and then its bytes. Gives NULL at the end. */
static void *read_block(FILE *in, int32_t *size) {
    if (fread(size, sizeof *size, 1, in) != 1) return NULL;
    void *bytes = malloc(*size + 1);
    if (*size && fread(bytes, *size, 1, in) != 1) exit(2);
    return bytes;
}

static void write_block(FILE *out, const void *bytes, int32_t size) {
    fwrite(&size, sizeof size, 1, out);
    if (size) fwrite(bytes, size, 1, out);
}

typedef void reporter(FILE *out, mfx_pack *, mfx_world *, mfx_id);

/* A case is a pack, and then a seed, a place, and the places to move to. */
static void play_cases(reporter *report) {
    FILE *in = fopen("cases.bin", "rb"), *out = fopen("results.bin", "wb");
    int32_t size;
    for (void *bytes; (bytes = read_block(in, &size)); free(bytes)) {
        mfx_pack *pack;
        mfx_status status = mfx_pack_load(&HOST, bytes, size, &pack);
        double *script = (double *)read_block(in, &size);
        if (status) {
            int32_t length = 0;
            while (mfx_status_text(status)[length]) length++;
            write_block(out, mfx_status_text(status), length);
        } else {
            mfx_world *world = mfx_world_new(&HOST);
            mfx_id copy = mfx_copy_new(world, pack, 0, (int64_t)script[0], 0);
            mfx_copy_move_to(world, copy, script[1], script[2], true);
            mfx_copy_emit(world, copy);
            for (size_t k = 3; k < size / sizeof *script; k += 2) {
                mfx_copy_move_to(world, copy, script[k], script[k + 1], false);
                mfx_world_skip(world, 1.0 / 60);
            }
            report(out, pack, world, copy);
            mfx_world_free(world);
        }
        mfx_pack_free(pack);
        free(script);
    }
    fclose(out);
}
