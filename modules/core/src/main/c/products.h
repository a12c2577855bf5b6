/*
 * Matrix products on one thread, for whichever instruction set includes this. Each keeps a tile of the result in
 * registers. A library first copies the factors into a layout of its own, which a thin product never repays, so these
 * read them where they lie. There are two ways:
 *
 * - By panels, where b is row-major. For each term, a tile's row adds one number of a times some vectors of b's row.
 *   A panel is the columns of b that a tile reads.
 * - By dots, where b is transposed. Each number of a tile is the dot product of a row of a and a column of b.
 */

/* A tile's columns, and the most terms that it adds up in one go. */
enum { PANEL_COLUMNS = TILE_VECTORS * LANES, PANEL_TERMS = 256, DOT_COLUMNS = 4, DOT_TERMS = 512 };

/* A result of one row, such as a cascade's unit, gets a panel of so many vectors, to have as many sums under way. */
enum { WIDE_VECTORS = 8 };

/* Compiles the call once for each size from 1 to the most, which is up to 6, with that size named `constant`. */
#define WITH_CONSTANT(size, most, call) \
    switch (size) { \
        CASE(1, most, call) CASE(2, most, call) CASE(3, most, call) \
        CASE(4, most, call) CASE(5, most, call) CASE(6, most, call) \
    }
#define CASE(size, most, call) \
    case size: { \
        const int constant = size; \
        if (constant <= most) call; \
        break; \
    }

INLINE int min(int a, int b) { return a < b ? a : b; }

INLINE matrix from(matrix whole, int row, int column) {
    whole.at += row * whole.row_stride + column * whole.column_stride;
    return whole;
}

INLINE vector load_some(const float *at, int count) { return count == LANES ? load(at) : load_first(at, count); }

/* Some rows of a panel's product, which is so many vectors wide. Only so many lanes of each vector count. */
INLINE void panel_tile(const product *p, int row, int rows, int vectors, int lanes) {
    vector sums[TILE_ROWS][WIDE_VECTORS];
    UNROLL for (int i = 0; i < rows; i++) {
        UNROLL for (int j = 0; j < vectors; j++) sums[i][j] = broadcast(0);
    }
    const float *a = from(p->a, row, 0).at, *b = p->b.at;
    for (int left = p->k; left > 0; left--, a += p->a.column_stride, b += p->b.row_stride) {
        vector terms[WIDE_VECTORS];
        UNROLL for (int j = 0; j < vectors; j++) terms[j] = load_some(b + j * LANES, lanes);
        UNROLL for (int i = 0; i < rows; i++) {
            vector weight = broadcast(a[i * p->a.row_stride]);
            UNROLL for (int j = 0; j < vectors; j++) sums[i][j] = multiply_add(weight, terms[j], sums[i][j]);
        }
    }
    /* A copy, which the compiler knows that the stores leave alone. */
    const product own = *p;
    UNROLL for (int i = 0; i < rows; i++) {
        UNROLL for (int j = 0; j < vectors; j++) {
            float *c = own.c.at + (row + i) * own.c.row_stride + j * LANES;
            vector sum = multiply_add(broadcast(own.factor), sums[i][j], own.add ? load_some(c, lanes) : broadcast(0));
            lanes == LANES ? store(c, sum) : store_first(c, sum, lanes);
        }
    }
}

/* The rows of the next tile. The last two share what is left evenly, since a tile of few rows waits on its own sums. */
INLINE int next_rows(int left, int most) { return left <= most ? left : min(most, (left + 1) / 2); }

INLINE void panel_tiles(const product *p, int vectors, int lanes) {
    for (int row = 0, rows; row < p->m; row += rows) {
        rows = next_rows(p->m - row, TILE_ROWS);
        WITH_CONSTANT(rows, TILE_ROWS, panel_tile(p, row, constant, vectors, lanes));
    }
}

/* A product whose columns are up to a panel of whole vectors, or a part of one vector. */
static void multiply_panel(const product *p) {
    if (p->n < LANES) {
        panel_tiles(p, 1, p->n);
    } else {
        WITH_CONSTANT(p->n / LANES, TILE_VECTORS, panel_tiles(p, constant, LANES));
    }
}

static void multiply_by_panels(const product *p) {
    product panel = *p;
    for (int column = 0; column < p->n; column += panel.n) {
        int left = p->n - column;
        panel.b = from(p->b, 0, column);
        panel.c = from(p->c, 0, column);
        if (p->m == 1 && left >= WIDE_VECTORS * LANES) {
            panel.n = WIDE_VECTORS * LANES;
            panel_tile(&panel, 0, 1, WIDE_VECTORS, LANES);
        } else {
            panel.n = left < LANES ? left : min(left / LANES * LANES, PANEL_COLUMNS);
            multiply_panel(&panel);
        }
    }
}

INLINE void add_dot_terms(
        vector sums[][DOT_COLUMNS], const product *p, const float *a, const float *b[], int term, int rows, int lanes) {
    vector own[DOT_ROWS];
    UNROLL for (int i = 0; i < rows; i++) own[i] = load_some(a + i * p->a.row_stride + term, lanes);
    UNROLL for (int j = 0; j < DOT_COLUMNS; j++) {
        vector other = load_some(b[j] + term, lanes);
        /* Keeps it in a register, where the compiler would load it again for each row. */
        __asm__("" : "+v"(other));
        UNROLL for (int i = 0; i < rows; i++) sums[i][j] = multiply_add(own[i], other, sums[i][j]);
    }
}

/* So many rows of the result, from this one on. */
INLINE void dot_tiles(product p, int row, int rows) {
    const float *a = from(p.a, row, 0).at;
    for (int column = 0; column < p.n; column += DOT_COLUMNS) {
        /* Past the last column, that one is repeated and not stored. */
        int columns = min(p.n - column, DOT_COLUMNS);
        const float *b[DOT_COLUMNS];
        vector sums[DOT_ROWS][DOT_COLUMNS];
        UNROLL for (int j = 0; j < DOT_COLUMNS; j++) {
            b[j] = from(p.b, 0, column + min(j, columns - 1)).at;
            UNROLL for (int i = 0; i < rows; i++) sums[i][j] = broadcast(0);
        }
        /* The part of a vector comes first, while there is still a register for its mask. */
        int whole = p.k - p.k % LANES;
        if (whole < p.k) add_dot_terms(sums, &p, a, b, whole, rows, p.k % LANES);
        for (int term = 0; term < whole; term += LANES) add_dot_terms(sums, &p, a, b, term, rows, LANES);
        UNROLL for (int i = 0; i < rows; i++) {
            __m128 dots = p.factor * four_sums(sums[i][0], sums[i][1], sums[i][2], sums[i][3]);
            float *c = p.c.at + (row + i) * p.c.row_stride + column;
            if (columns == DOT_COLUMNS) {
                if (p.add) dots += _mm_loadu_ps(c);
                _mm_storeu_ps(c, dots);
            } else {
                UNROLL for (int j = 0; j < DOT_COLUMNS - 1; j++) {
                    if (j < columns) c[j] = p.add ? c[j] + dots[j] : dots[j];
                }
            }
        }
    }
}

static void multiply_by_dots(const product *p) {
    for (int row = 0, rows; row < p->m; row += rows) {
        rows = next_rows(p->m - row, DOT_ROWS);
        WITH_CONSTANT(rows, DOT_ROWS, dot_tiles(*p, row, constant));
    }
}

/* A product of many terms goes in parts, so that what its tiles share stays in the cache. */
static void multiply(const product *p) {
    bool by_panels = p->b.column_stride == 1;
    product part = *p;
    for (int term = 0; term < p->k; term += part.k, part.add = true) {
        part.k = min(p->k - term, by_panels ? PANEL_TERMS : DOT_TERMS);
        part.a = from(p->a, 0, term);
        part.b = from(p->b, term, 0);
        (by_panels ? multiply_by_panels : multiply_by_dots)(&part);
    }
}
