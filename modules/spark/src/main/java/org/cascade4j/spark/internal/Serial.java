package org.cascade4j.spark.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;

/** Values as Java serializes them. Spark then moves only bytes, so its own serializer may be any. */
final class Serial {

    private Serial() {}

    static byte[] bytes(Object value) {
        return SerializationUtils.serialize((Serializable) value);
    }

    /** Classes are found by this library's own loader, which the application's jars may be in and Spark's is not. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller wrote the bytes.
    static <T> T value(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("the driver and the executors must have the same jar", failure);
        }
    }
}
