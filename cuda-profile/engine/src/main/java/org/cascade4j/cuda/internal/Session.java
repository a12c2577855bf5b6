package org.cascade4j.cuda.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.cascade4j.Precision;

/** One owner's arrays and launches on a device, in one precision. For one thread at a time. */
final class Session implements AutoCloseable {
    private static final int MAX_BLOCKS = 1 << 14;

    private final Device device;
    private final int width;
    private final List<Array> arrays = new ArrayList<>();
    private final Array small = array();
    private final Packet packet;

    /** Device memory that grows on demand, and loses its contents when it does. */
    final class Array {
        private long address;
        private long bytes;

        /** Zero until room has been made. */
        long address() {
            return address;
        }

        long reserve(long needed) {
            if (needed > bytes) {
                free();
                address = device.allocate(needed);
                bytes = needed;
            }
            return address;
        }

        void free() {
            long old = address;
            address = 0;
            bytes = 0;
            if (old != 0) {
                device.free(old);
            }
        }
    }

    Session(Device device, Precision precision) {
        this.device = device;
        width = precision == Precision.FLOAT32 ? Float.BYTES : Double.BYTES;
        packet = new Packet(width);
    }

    /** What the function makes of a new session, which is closed if it fails. */
    static <T> T owned(Device device, Precision precision, Function<Session, T> owner) {
        Session session = new Session(device, precision);
        try {
            return owner.apply(session);
        } catch (RuntimeException | Error failure) {
            session.close();
            throw failure;
        }
    }

    Device device() {
        return device;
    }

    /** The bytes of a number. */
    int width() {
        return width;
    }

    Array array() {
        Array array = new Array();
        arrays.add(array);
        return array;
    }

    /** The host's one staging buffer, emptied. */
    Packet packet() {
        return packet.clear();
    }

    /** Copies the packet to the device, where it stays until the next is sent, and returns its address. */
    long send() {
        long address = small.reserve(packet.bytes().capacity());
        device.upload(packet.bytes(), address);
        return address;
    }

    /** The packet, holding this many bytes from the device. */
    Packet receive(long address, long bytes) {
        device.download(address, packet.sized(bytes));
        return packet;
    }

    Device.Kernel kernel(String name) {
        return device.kernel(name + width * Byte.SIZE);
    }

    /** Runs one of the kernels that have a thread for each item. */
    void forEach(String name, long items, long... fields) {
        device.launch(
                kernel(name),
                (int) Math.min((items - 1) / Tiles.THREADS + 1, MAX_BLOCKS),
                0,
                Codes.join(new long[] {items}, fields));
    }

    @Override
    public void close() {
        arrays.forEach(Array::free);
    }
}
