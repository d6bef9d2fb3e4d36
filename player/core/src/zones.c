#include "zones.h"

#include "chance.h"

/* How far a point or a line reaches on each side, so that it is one pixel thick. */
#define THIN 0.5
/* An ellipse's outline is made of this many chords. */
#define CHORDS 96
#define MOST_NESTING 32

typedef enum kind { NONE, POINT, LINE, RECT, DISC, POLYGON, MASK, UNION } kind;

typedef struct disc {
    double radius, inner_radius, start_angle, arc, aspect;
    double power, least, most; /* a birth's distance, to that power, is even between these two */
} disc;

/* Running totals of the weights of some choices. */
typedef struct choices {
    const double *totals;
    int32_t count;
} choices;

typedef struct polygon {
    const mfx_outline *outline;
    bool is_filled;
    choices pieces;           /* triangles if it is filled, and otherwise its sides */
    const mfx_vec *triangles; /* three corners each */
} polygon;

typedef struct mask {
    double scale;
    int32_t width, height, lit_count;
    const unsigned char *bits; /* which pixels are inside, the first in the lowest bit */
    const int32_t *lit;        /* their indexes, if the mask is for births */
} mask;

struct mfx_zone {
    kind kind;
    mfx_vec center;
    uint32_t salts[3];
    union {
        struct {
            mfx_vec way;
            const mfx_outline *outline;
        } line;
        mfx_vec size;
        disc disc;
        polygon polygon;
        mask mask;
        struct {
            choices areas;
            const mfx_zone **zones;
        } members;
    };
};

static choices read_choices(mfx_reader *in) {
    int32_t count = mfx_read_count(in, INT32_MAX);
    mfx_require(in, count > 0);
    return (choices){mfx_read_array(in, count, sizeof(double)), count};
}

static void read_polygon(mfx_reader *in, polygon *shape) {
    shape->outline = mfx_read_outline(in);
    shape->is_filled = mfx_read_flag(in);
    shape->pieces = read_choices(in);
    if (shape->is_filled)
        shape->triangles = mfx_read_array(in, shape->pieces.count, 3 * sizeof(mfx_vec));
    else if (shape->outline)
        mfx_require(in, shape->pieces.count == shape->outline->segment_count);
}

static void read_mask(mfx_reader *in, mask *image) {
    image->scale = mfx_read_number(in);
    image->width = mfx_read_count(in, 1 << 15);
    image->height = mfx_read_count(in, 1 << 15);
    image->lit_count = mfx_read_count(in, image->width * image->height);
    image->bits = mfx_read_array(in, ((size_t)image->width * image->height + 7) / 8, 1);
    image->lit = mfx_read_array(in, image->lit_count, sizeof(int32_t));
    for (int32_t k = 0; image->lit && k < image->lit_count; k++)
        mfx_require(in, image->lit[k] >= 0 && image->lit[k] < image->width * image->height);
}

static const mfx_zone *read_zone(mfx_reader *in, int depth) {
    kind which = (kind)mfx_read_count(in, depth < MOST_NESTING ? UNION : UNION - 1);
    mfx_zone *zone = which == NONE ? NULL : mfx_allocate(in, 1, sizeof *zone);
    if (!zone) return NULL;
    zone->kind = which;
    zone->center = mfx_read_vec(in);
    for (int k = 0; k < 3; k++) zone->salts[k] = mfx_read_salt(in);
    switch (which) {
    case LINE:
        zone->line.way = mfx_read_vec(in);
        zone->line.outline = mfx_read_outline(in);
        break;
    case RECT: zone->size = mfx_read_vec(in); break;
    case DISC: {
        const disc *shape = mfx_read_array(in, 1, sizeof *shape);
        if (shape) zone->disc = *shape;
        break;
    }
    case POLYGON: read_polygon(in, &zone->polygon); break;
    case MASK: read_mask(in, &zone->mask); break;
    case UNION:
        zone->members.areas = read_choices(in);
        zone->members.zones =
            (const mfx_zone **)mfx_allocate(in, zone->members.areas.count, sizeof(mfx_zone *));
        for (int32_t k = 0; zone->members.zones && k < zone->members.areas.count; k++) {
            zone->members.zones[k] = read_zone(in, depth + 1);
            mfx_require(in, zone->members.zones[k] != NULL);
        }
        break;
    default: break;
    }
    return zone;
}

const mfx_zone *mfx_read_zone(mfx_reader *in) { return read_zone(in, 0); }

mfx_vecf mfx_zone_center(const mfx_zone *zone) { return narrow(zone->center); }

/* Inside or not */

static mfx_vec from_center(const mfx_zone *zone, mfx_vec point) {
    return sub(point, wide(mfx_zone_center(zone)));
}

static bool is_on(const mfx_outline *outline, mfx_vec point) {
    return length(sub(point, mfx_outline_nearest(outline, point))) <= THIN;
}

static bool rect_contains(const mfx_zone *zone, mfx_vec point) {
    mfx_vec offset = sub(point, zone->center), size = zone->size;
    return mfx_abs(offset.x) <= (size.x ? size.x / 2 : THIN) &&
           mfx_abs(offset.y) <= (size.y ? size.y / 2 : THIN);
}

static bool disc_contains(const disc *shape, mfx_vec offset) {
    offset.y /= shape->aspect;
    double squared = dot(offset, offset), reach = shape->inner_radius == shape->radius ? THIN : 0;
    double outer = shape->radius + reach, inner = mfx_max(shape->inner_radius - reach, 0);
    return squared <= outer * outer && squared >= inner * inner &&
           within_arc(offset, shape->start_angle, shape->arc);
}

static bool disc_encloses(const disc *shape, mfx_vec offset) {
    offset.y /= (float)shape->aspect;
    double distance = length(offset);
    if (shape->aspect != 1) { /* the inside must end exactly at the outline's chords */
        double chord = mfx_max(shape->arc, 1e-6) / CHORDS;
        double aside = modulo(modulo(heading(offset) - shape->start_angle, 360), chord) - chord / 2;
        distance = distance * mfx_cos(aside * MFX_RADIANS) / mfx_cos(chord / 2 * MFX_RADIANS);
    }
    return distance >= shape->inner_radius && distance <= shape->radius &&
           shape->inner_radius < shape->radius &&
           within_arc(offset, shape->start_angle, shape->arc);
}

/* By the even-odd rule. */
static bool winds_round(const mfx_outline *outline, mfx_vec point, bool with_edge) {
    if (squared_gap(&outline->bounds, point) > 0) return false;
    bool inside = false;
    for (int32_t index = 0; index < outline->segment_count; index++) {
        mfx_vec a = outline->segments[index].start, b = outline->segments[index].end;
        double side = (point.y - a.y) * (b.x - a.x) - (point.x - a.x) * (b.y - a.y);
        if (with_edge && side == 0 && dot(sub(point, a), sub(point, b)) <= 0) return true;
        inside ^= (a.y > point.y) != (b.y > point.y) && (side > 0) == (b.y > a.y);
    }
    return inside;
}

static bool mask_contains(const mask *image, mfx_vec offset) {
    double x = offset.x / image->scale + image->width / 2.0;
    double y = offset.y / image->scale + image->height / 2.0;
    if (!(x >= 0 && x < image->width && y >= 0 && y < image->height)) return false;
    int32_t pixel = (int32_t)y * image->width + (int32_t)x;
    return image->bits[pixel / 8] >> pixel % 8 & 1;
}

static bool any_member(const mfx_zone *zone, mfx_vec point,
                       bool (*test)(const mfx_zone *, mfx_vec)) {
    for (int32_t k = 0; k < zone->members.areas.count; k++)
        if (test(zone->members.zones[k], from_center(zone, point))) return true;
    return false;
}

bool mfx_zone_contains(const mfx_zone *zone, mfx_vec point) {
    mfx_vec offset = from_center(zone, point);
    switch (zone->kind) {
    case LINE: return is_on(zone->line.outline, point);
    case RECT: return rect_contains(zone, point);
    case DISC: return disc_contains(&zone->disc, offset);
    case POLYGON:
        return zone->polygon.is_filled ? winds_round(zone->polygon.outline, point, true)
                                       : is_on(zone->polygon.outline, point);
    case MASK: return mask_contains(&zone->mask, offset);
    case UNION: return any_member(zone, point, mfx_zone_contains);
    default: return mfx_abs(offset.x) <= THIN && mfx_abs(offset.y) <= THIN;
    }
}

bool mfx_zone_encloses(const mfx_zone *zone, mfx_vec point) {
    switch (zone->kind) {
    case LINE: return false;
    case RECT: return zone->size.x && zone->size.y && rect_contains(zone, point);
    case DISC: return disc_encloses(&zone->disc, from_center(zone, point));
    case POLYGON:
        return zone->polygon.is_filled && winds_round(zone->polygon.outline, point, false);
    case UNION: return any_member(zone, point, mfx_zone_encloses);
    default: return mfx_zone_contains(zone, point);
    }
}

/* Births */

/* An index for a draw from 0 up to 1, with odds in proportion to the weights. */
static int32_t weighted_choice(choices among, float chance) {
    double goal = chance * among.totals[among.count - 1];
    int32_t low = 0, high = among.count - 1;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (among.totals[middle] <= goal)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static mfx_vecf sample_disc(const disc *shape, uint32_t id, const uint32_t *salts) {
    float angle = uniform(id, salts[0], shape->start_angle, shape->start_angle + shape->arc);
    float spread = uniform(id, salts[1], shape->least, shape->most);
    float distance =
        shape->power == 2 ? mfx_sqrtf(spread) : (float)mfx_pow(spread, (float)(1 / shape->power));
    mfx_vecf point = timesf(directionf(angle), distance);
    return vecf(point.x, point.y * (float)shape->aspect);
}

static mfx_vec sample_polygon(const polygon *shape, uint32_t id, const uint32_t *salts) {
    int32_t piece = weighted_choice(shape->pieces, draw(id, salts[0]));
    float share = draw(id, salts[1]);
    if (!shape->is_filled) {
        const mfx_segment *side = &shape->outline->segments[piece];
        return along(side->start, sub(side->end, side->start), share);
    }
    const mfx_vec *corners = shape->triangles + (ptrdiff_t)3 * piece;
    mfx_vec far = along(corners[1], sub(corners[2], corners[1]), share);
    return along(corners[0], sub(far, corners[0]), mfx_sqrtf(draw(id, salts[2])));
}

static mfx_vec sample_mask(const mask *image, uint32_t id, const uint32_t *salts) {
    if (!image->lit_count) return vec(0, 0);
    int32_t pixel = image->lit[(int32_t)((double)draw(id, salts[0]) * image->lit_count)];
    int32_t column = pixel % image->width, row = pixel / image->width;
    mfx_vec point = vec(column + (double)draw(id, salts[1]), row + (double)draw(id, salts[2]));
    return times(sub(point, vec(image->width / 2.0, image->height / 2.0)), image->scale);
}

mfx_vecf mfx_zone_sample(const mfx_zone *zone, uint32_t id) {
    mfx_vecf center = mfx_zone_center(zone);
    const uint32_t *salts = zone->salts;
    switch (zone->kind) {
    case LINE: return addf(center, timesf(narrow(zone->line.way), draw(id, salts[0])));
    case RECT: {
        mfx_vec low = along(zone->center, zone->size, -0.5);
        mfx_vec high = along(zone->center, zone->size, 0.5);
        return vecf(uniform(id, salts[0], low.x, high.x), uniform(id, salts[1], low.y, high.y));
    }
    case DISC: return addf(sample_disc(&zone->disc, id, salts), center);
    case POLYGON: return narrow(sample_polygon(&zone->polygon, id, salts));
    case MASK: return narrow(add(sample_mask(&zone->mask, id, salts), wide(center)));
    case UNION: {
        int32_t member = weighted_choice(zone->members.areas, draw(id, salts[0]));
        return addf(mfx_zone_sample(zone->members.zones[member], id), center);
    }
    default: return center;
    }
}
