package org.cascade4j.parquet.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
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
        ParquetFile only = new ParquetFile(name, file, warnings);
        return new ParquetCursor(
                only.columns(),
                only.rowCount(),
                List.<ParquetCursor.Opener>of(() -> new ParquetCursor.Part(only, only::slice, () -> {})));
    }

    @Override
    public RowCursor openFolder(String name, Path folder, Consumer<Warning> warnings) throws IOException {
        return new ParquetFolder(name, folder).open(warnings);
    }

    @Override
    public RowWriter newWriter(OutputStream out, List<TableColumn> columns) throws IOException {
        return new ParquetRowWriter(out, columns);
    }
}
