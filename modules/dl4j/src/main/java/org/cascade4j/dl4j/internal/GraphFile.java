package org.cascade4j.dl4j.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.cascade4j.Model;
import org.cascade4j.internal.model.TrainedModel;
import org.deeplearning4j.util.ModelSerializer;

/** A model as the zip that DL4J's {@code ModelSerializer} reads, with one more entry that says what its inputs are. */
public final class GraphFile {
    private static final String COLUMNS = "cascade4j-columns.json";

    private GraphFile() {}

    public static boolean isExport(Path file) throws IOException {
        try (ZipInputStream entries = new ZipInputStream(Files.newInputStream(file))) {
            ZipEntry entry = entries.getNextEntry();
            while (entry != null && !entry.getName().equals(COLUMNS)) {
                entry = entries.getNextEntry();
            }
            return entry != null;
        }
    }

    public static void write(TrainedModel model, OutputStream out) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        ModelSerializer.writeModel(GraphTranslator.standalone(new Model(model)), plain, false);
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        try (ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(plain.toByteArray()));
                ZipOutputStream zip = new ZipOutputStream(whole)) {
            for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                zip.putNextEntry(new ZipEntry(entry.getName()));
                entries.transferTo(zip);
            }
            zip.putNextEntry(new ZipEntry(COLUMNS));
            zip.write(ColumnsJson.bytes(model));
        }
        whole.writeTo(out);
    }
}
