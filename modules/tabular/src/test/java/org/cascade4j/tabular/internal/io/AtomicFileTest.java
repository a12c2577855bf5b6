package org.cascade4j.tabular.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNoOther() throws IOException {
        Path file = Files.writeString(folder.resolve("kept"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(1);
                    throw new IOException("disk full");
                }))
                .hasMessageEndingWith("disk full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("kept");
    }

    /** A temporary file as a process that no longer exists would have left it. */
    private Path leftByKilledProcess(String target) throws IOException {
        Path own = TemporaryFiles.createBeside(folder.resolve(target));
        String name = own.getFileName().toString().replaceFirst("-\\d+_", "-2000000000_");
        return Files.move(own, folder.resolve(name));
    }

    @Test
    void aKilledProcessesTemporaryFileIsRemovedAndOneInUseIsNot() throws IOException {
        Path inUse = TemporaryFiles.createBeside(folder.resolve("m"));
        Path ofAnotherFile = leftByKilledProcess("other");
        Path old = leftByKilledProcess("third");
        Path ofThisFile = leftByKilledProcess("m.checkpoint");
        Files.setLastModifiedTime(old, FileTime.fromMillis(0));

        AtomicFile.write(folder.resolve("m"), out -> out.write(1));

        assertThat(ofThisFile).doesNotExist();
        assertThat(old).doesNotExist();
        assertThat(inUse).exists();
        assertThat(ofAnotherFile)
                .as("may belong to a process in another container")
                .exists();
    }
}
