package org.cascade4j.spi.data;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash that identifies data and checks files. */
public final class Hashes {
    private Hashes() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
