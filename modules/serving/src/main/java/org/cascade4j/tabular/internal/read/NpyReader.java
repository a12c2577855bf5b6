package org.cascade4j.tabular.internal.read;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.FileFormat;

/** NumPy's .npy files of one or two dimensions, of floats, integers or booleans. A "line" is a row, from 1. */
final class NpyReader implements RowReader {
    static final String MAGIC = "\223NUMPY";

    private static final int LONGEST_HEADER = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|=])(f[48]|[iu][1248]|b1)'");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\((\\d{1,18})L?,(?: *(\\d{1,9})L?,?)?\\)");

    private final DataInputStream in;
    private final Layout layout;
    private final String type;
    private final int bytes;
    private final long rows;
    private final int columns;

    /** The whole array if it is stored column by column, and otherwise one row. */
    private final ByteBuffer buffer;

    private final boolean byColumn;
    private long read;

    NpyReader(String name, InputStream stream) throws IOException {
        in = new DataInputStream(stream);
        String header = header(name);
        Matcher descr = TYPE.matcher(header);
        Matcher shape = SHAPE.matcher(header);
        if (!descr.find() || !shape.find() || "0".equals(shape.group(2))) {
            throw new InvalidInputException(name + " must hold one table of float32, float64, integers or booleans; "
                    + "its header says " + Names.quote(header.strip()));
        }
        type = descr.group(2);
        bytes = type.charAt(1) - '0';
        rows = Long.parseLong(shape.group(1));
        columns = shape.group(2) == null ? 1 : Integer.parseInt(shape.group(2));
        Limits.checkColumns(columns, name);
        layout = Layout.unnamed(FileFormat.NPY, columns);
        byColumn = header.matches("(?s).*'fortran_order': *True.*");
        long max = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 4);
        if (byColumn && rows > max / columns / bytes) {
            throw new InvalidInputException(name + " is stored column by column, which can be read up to "
                    + Names.size(max) + "; save numpy.ascontiguousarray of it");
        }
        int length = (byColumn ? (int) rows : 1) * columns * bytes;
        buffer = ByteBuffer.wrap(byColumn ? exactly(length) : new byte[length])
                .order(descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    private String header(String name) throws IOException {
        String start = new String(exactly(MAGIC.length() + 2), StandardCharsets.ISO_8859_1);
        int length = start.charAt(MAGIC.length()) == 1
                ? Short.toUnsignedInt(Short.reverseBytes(in.readShort()))
                : Integer.reverseBytes(in.readInt());
        if (!start.startsWith(MAGIC) || length < 0 || length > LONGEST_HEADER) {
            throw new InvalidInputException(name + " is not a .npy file");
        }
        return new String(exactly(length), StandardCharsets.ISO_8859_1);
    }

    /** Allocates as it reads, so that a damaged length does not claim memory. */
    private byte[] exactly(int length) throws IOException {
        byte[] content = in.readNBytes(length);
        if (content.length < length) {
            throw new EOFException();
        }
        return content;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public boolean next(Row row) throws IOException {
        if (read == rows) {
            return false;
        } else if (!byColumn) {
            in.readFully(buffer.array());
        }
        row.start(read + 1);
        for (int column = 0; column < columns; column++) {
            row.add(number((byColumn ? (int) (column * rows + read) : column) * bytes));
        }
        read++;
        return true;
    }

    @Override
    public long rowCount() {
        return rows;
    }

    private double number(int at) {
        if (type.charAt(0) == 'f') {
            return bytes == Float.BYTES ? buffer.getFloat(at) : buffer.getDouble(at);
        }
        long signed =
                switch (bytes) {
                    case 1 -> buffer.get(at);
                    case 2 -> buffer.getShort(at);
                    case 4 -> buffer.getInt(at);
                    default -> buffer.getLong(at);
                };
        return signed < 0 && type.charAt(0) == 'u'
                ? (double) signed + Math.scalb(1.0, Byte.SIZE * bytes)
                : (double) signed;
    }
}
