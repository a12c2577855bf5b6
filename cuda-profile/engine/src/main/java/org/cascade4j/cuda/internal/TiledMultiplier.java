package org.cascade4j.cuda.internal;

/** Products by the kernel of matmul.cu. */
final class TiledMultiplier implements Multiplier {
    private static final int TILE_ROWS = 128;
    private static final int TILE_COLUMNS = 64;
    private static final int TILE_DEPTH = 16;
    private static final int TILE_PADDING = 4;

    private final Session session;

    TiledMultiplier(Session session) {
        this.session = session;
    }

    @Override
    public void multiply(Shape shape, Operand a, Operand b, Operand result, boolean accumulate) {
        session.launch(
                Kernel.MATMUL,
                shape.batch() * Sizes.parts(shape.rows(), TILE_ROWS) * Sizes.parts(shape.columns(), TILE_COLUMNS),
                TILE_DEPTH * (TILE_ROWS + TILE_COLUMNS + 2 * TILE_PADDING) * session.width(),
                new Fields()
                        .add(shape.rows(), shape.columns(), shape.depth())
                        .add(summedOverColumns(a))
                        .add(summedOverColumns(b.transpose()))
                        .add(result.address(), result.stride(), result.pitch())
                        .add(accumulate));
    }

    /** The kernel's struct Operand. */
    private static long[] summedOverColumns(Operand operand) {
        return new long[] {
            operand.address(),
            operand.stride(),
            operand.transposed() ? operand.pitch() : 1,
            operand.transposed() ? 1 : operand.pitch()
        };
    }
}
