package org.cascade4j.cuda.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.cascade4j.Precision;
import org.cascade4j.spi.engine.EngineOptions;
import org.jspecify.annotations.Nullable;

/** One owner's arrays and launches on a GPU, in one precision. For one thread at a time. */
final class Session implements AutoCloseable {
    private static final int MAX_BLOCKS = 1 << 14;

    private final Gpu gpu;
    private final Device device;
    private final EngineOptions options;
    private final int width;
    private final List<Array> arrays = new ArrayList<>();
    private final Array small = array();
    private final Packet packet;
    private @Nullable Multiplier multiplier;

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

    Session(Gpu gpu, EngineOptions options) {
        this.gpu = gpu;
        this.options = options;
        device = gpu.device();
        width = width(options.precision());
        packet = new Packet(width);
    }

    /** The bytes of a number. */
    static int width(Precision precision) {
        return precision == Precision.FLOAT32 ? Float.BYTES : Double.BYTES;
    }

    /** A session like this one, with arrays of its own, which is closed separately. */
    Session sibling() {
        return new Session(gpu, options);
    }

    /** What the function makes of this session, which is closed if it fails. */
    <T> T handTo(Function<Session, T> owner) {
        try {
            return owner.apply(this);
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        }
    }

    Device device() {
        return device;
    }

    long chunkBytes() {
        return gpu.chunkBytes();
    }

    int threads() {
        return options.threads();
    }

    int width() {
        return width;
    }

    /** The address so many numbers on. */
    long at(long address, long numbers) {
        return address + numbers * width;
    }

    Array array() {
        Array array = new Array();
        arrays.add(array);
        return array;
    }

    /** The address of new memory, with any contents; 0 for no bytes. */
    long allocate(long bytes) {
        return array().reserve(bytes);
    }

    long zeroBytes(long bytes) {
        long address = allocate(bytes);
        if (bytes > 0) {
            device.zero(address, bytes);
        }
        return address;
    }

    long zeros(long numbers) {
        return zeroBytes(numbers * width);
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

    /** Copies the packet to new memory, and returns its address; 0 if it is empty. */
    long store() {
        long address = allocate(packet.bytes().position());
        if (address != 0) {
            device.upload(packet.bytes(), address);
        }
        return address;
    }

    /** The packet, holding this many bytes from the device. */
    Packet receive(long address, long bytes) {
        device.download(address, packet.sized(bytes));
        return packet;
    }

    Multiplier multiplier() {
        if (multiplier == null) {
            multiplier = gpu.multiplier(this, options);
        }
        return multiplier;
    }

    long function(Kernel kernel) {
        return gpu.modules().function(kernel, options.precision());
    }

    void launch(Kernel kernel, long blocks, int sharedBytes, Fields fields) {
        device.launch(function(kernel), blocks, sharedBytes, fields.toArray());
    }

    /** Runs one of the kernels that have a thread for each item. */
    void forEach(Kernel kernel, long items, Fields fields) {
        launch(
                kernel,
                Math.min(Sizes.parts(items, Device.THREADS), MAX_BLOCKS),
                0,
                new Fields().add(items).add(fields));
    }

    @Override
    public void close() {
        arrays.forEach(Array::free);
    }
}
