/* Reads compiled data: a run of doubles and arrays, written by engine/native/writer.py.
 *
 * After the first fault, every read gives zero or NULL, so callers check only what they allocate,
 * and the status before they look into an array.
 */
#ifndef MFX_READER_H
#define MFX_READER_H

#include "arrays.h"
#include "engine.h"

typedef struct mfx_reader {
    const mfx_host *host;
    const unsigned char *start, *next, *end;
    void *loaded; /* the object being loaded, which owns all that the reader allocates */
    mfx_status status;
    int32_t layer_count; /* of the effect being read */
} mfx_reader;

/* Starts to load an object of this size, which is then `loaded`, or NULL without memory. */
mfx_reader mfx_open(const mfx_host *, const void *data, size_t size, size_t object_size);
/* Gives the object, or frees it and gives NULL if there was a fault. */
void *mfx_close(mfx_reader *);
/* Records that the data is bad unless `holds`. Says whether all is still well. */
bool mfx_require(mfx_reader *, bool holds);
/* Zeroed memory that is freed with the object. */
void *mfx_allocate(mfx_reader *, size_t count, size_t each);

double mfx_read_number(mfx_reader *);
/* One from `least` to `most`, and so never NaN. */
double mfx_read_between(mfx_reader *, double least, double most);
/* A whole number from 0 to `most`. */
int32_t mfx_read_count(mfx_reader *, int32_t most);
uint32_t mfx_read_salt(mfx_reader *);
/* An array with exactly this many items. */
const void *mfx_read_array(mfx_reader *, size_t count, size_t each);
/* The same for one that may be stored earlier in the data, and only referred to here. */
const void *mfx_read_shared(mfx_reader *, size_t count, size_t each);

static inline float mfx_read_float(mfx_reader *in) { return (float)mfx_read_number(in); }
static inline bool mfx_read_flag(mfx_reader *in) { return mfx_read_number(in) != 0; }

static inline mfx_vec mfx_read_vec(mfx_reader *in) {
    double x = mfx_read_number(in);
    return vec(x, mfx_read_number(in));
}

#endif
