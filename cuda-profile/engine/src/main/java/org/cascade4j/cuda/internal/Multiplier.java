package org.cascade4j.cuda.internal;

/** Queues batched matrix products on a device. */
interface Multiplier {
    /**
     * A batch of column-major matrices, as BLAS describes them.
     *
     * @param pitch the numbers from one column to the next, as stored
     * @param stride the numbers from one matrix of the batch to the next
     */
    record Operand(long address, long pitch, long stride, boolean transposed) {
        Operand(long address, long pitch, long stride) {
            this(address, pitch, stride, false);
        }

        Operand transpose() {
            return new Operand(address, pitch, stride, !transposed);
        }
    }

    /** Each result is rows by columns, and each of its entries is a sum of {@code depth} terms. */
    record Shape(int batch, int rows, int columns, int depth) {}

    /** Sets the result, which is not transposed, to a·b, or adds that to it. */
    void multiply(Shape shape, Operand a, Operand b, Operand result, boolean accumulate);
}
