package org.cascade4j.parquet.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.cascade4j.Warning;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.RowWriter;
import org.cascade4j.tabular.spi.TableFormat;

/** The service that provides Parquet. */
public final class ParquetFormat implements TableFormat {
    static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    @Override
    public FileFormat format() {
        return FileFormat.PARQUET;
    }

    @Override
    public RowCursor open(String name, SeekableByteChannel file, ReadOptions options, Consumer<Warning> warnings)
            throws IOException {
        return new ParquetCursor(name, file, warnings);
    }

    @Override
    public RowWriter newWriter(OutputStream out, List<TableColumn> columns) throws IOException {
        return new ParquetRowWriter(out, columns);
    }
}
