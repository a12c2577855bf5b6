package org.cascade4j.tabular.spi;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;

/** A file format that a module of its own provides, as a {@link ServiceLoader} service. */
public interface TableFormat {
    /**
     * Returns the provider of a format.
     *
     * @throws InvalidInputException if its module is not on the class path
     */
    static TableFormat find(FileFormat format) {
        for (TableFormat provider : ServiceLoader.load(TableFormat.class, TableFormat.class.getClassLoader())) {
            if (provider.format() == format) {
                return provider;
            }
        }
        throw new InvalidInputException(Names.of(format) + " files need the module org.cascade4j:cascade4j-"
                + Names.of(format) + " on the class path");
    }

    /** Returns the format that it provides. */
    FileFormat format();

    /**
     * Starts reading a file. The caller closes the channel.
     *
     * @param name what messages call the file
     * @throws InvalidInputException if the file is damaged, or holds no table
     * @throws IOException if it cannot be read
     */
    RowCursor open(String name, SeekableByteChannel file, ReadOptions options, Consumer<Warning> warnings)
            throws IOException;

    /**
     * Starts reading a folder of files that hold one table.
     *
     * @throws InvalidInputException if the format has no such folders, or the files are no one table
     * @throws IOException if they cannot be read
     */
    default RowCursor openFolder(String name, Path folder, Consumer<Warning> warnings) throws IOException {
        throw new InvalidInputException("cannot read " + name + ": it is a folder");
    }

    /**
     * Starts writing a file.
     *
     * @throws InvalidInputException if the format is only read
     * @throws IOException if it cannot be written
     */
    default RowWriter newWriter(OutputStream out, List<TableColumn> columns) throws IOException {
        throw new InvalidInputException(Names.of(format()) + " files cannot be written; write CSV or Parquet");
    }
}
