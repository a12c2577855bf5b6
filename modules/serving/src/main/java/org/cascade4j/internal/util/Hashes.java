package org.cascade4j.internal.util;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hashes that identify rows and data, and that check files. */
public final class Hashes {
    private Hashes() {}

    /** A quick hash of a row's numbers. Model files hold such hashes, so it must not change. */
    public static long of(double[] values) {
        long hash = 0;
        for (double value : values) {
            hash = with(hash, value);
        }
        return hash;
    }

    /** The same for each of so many rows of some columns. */
    public static long[] ofRows(double[][] columns, int rows) {
        long[] hashes = new long[rows];
        for (double[] column : columns) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = with(hashes[row], column[row]);
            }
        }
        return hashes;
    }

    private static long with(long before, double value) {
        long hash = (before ^ Double.doubleToLongBits(value + 0.0)) * 0x9e3779b97f4a7c15L;
        hash = (hash ^ (hash >>> 32)) * 0xbf58476d1ce4e5b9L + 1;
        return hash ^ (hash >>> 29);
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
