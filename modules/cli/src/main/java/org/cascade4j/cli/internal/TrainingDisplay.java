package org.cascade4j.cli.internal;

import java.nio.file.Path;
import java.time.Duration;
import org.cascade4j.GrowthStep;
import org.cascade4j.LossStep;
import org.cascade4j.Warning;
import org.cascade4j.tabular.DataSummary;
import org.cascade4j.tabular.TrainingListener;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.jspecify.annotations.Nullable;

/** Shows a training run as it goes: what was made of the data, the warnings, and the progress line. */
final class TrainingDisplay implements TrainingListener, AutoCloseable {
    private static final int DIGITS = 4;
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();

    /** A log gets a line for each size, and one more whenever it has been silent for this long. */
    private static final long SILENCE_NANOS = Duration.ofSeconds(15).toNanos();

    private final Console console;
    private @Nullable Interruption interruption;
    private @Nullable LossStep latest;
    private long lastLine = System.nanoTime();
    private long lastDrawn = lastLine - REDRAW_NANOS;

    TrainingDisplay(Console console) {
        this.console = console;
    }

    /** Which target and task were taken, and why. */
    static String choices(DataSummary data, Console console) {
        return line("Target", data.targetChoice(), console) + "\n" + line("Task", data.taskChoice(), console);
    }

    private static String line(String subject, DataSummary.Choice choice, Console console) {
        return subject + ": " + choice.value()
                + (choice.reason().isEmpty() ? "" : " (" + console.withFlags(choice.reason(), choice.hints()) + ")");
    }

    /** Until now there was no model to save, so Ctrl-C simply ended the process. */
    @Override
    public void dataPrepared(DataSummary data) {
        console.note(data.columnTable().text() + choices(data, console) + "\nRows: " + data.rowSummary());
        interruption = new Interruption();
    }

    @Override
    public void warned(Warning warning) {
        console.warn(warning);
    }

    @Override
    public void noted(String note) {
        console.note(note);
    }

    @Override
    public void checked(LossStep step) {
        latest = step;
    }

    @Override
    public void working(String activity, double share) {
        long now = System.nanoTime();
        if (now - lastDrawn >= REDRAW_NANOS) {
            lastDrawn = now;
            String losses = latest == null
                    ? ""
                    : latest.validationLoss() == null
                            ? "; training " + latest.measure() + " " + figure(latest.trainLoss())
                            : "; validation " + latest.measure() + " " + figure(latest.validationLoss());
            show(share, activity + losses, now - lastLine > SILENCE_NANOS);
        }
    }

    @Override
    public void sizeTrained(GrowthStep size) {
        String losses = latest == null || latest.hiddenUnits() != size.hiddenUnits()
                ? losses("scaled MSE", size.trainError(), size.validationError())
                : losses(latest.measure(), latest.trainLoss(), latest.validationLoss());
        show(1, Words.count(size.hiddenUnits(), "unit") + ": " + losses + ", epoch " + size.epochs(), true);
    }

    private static String losses(String measure, double train, @Nullable Double validation) {
        return measure + " train " + figure(train) + (validation == null ? "" : ", validation " + figure(validation));
    }

    private static String figure(double value) {
        return TextTable.figure(value, DIGITS);
    }

    private void show(double share, String words, boolean worthLine) {
        console.progress(share, words, worthLine);
        lastLine = worthLine ? System.nanoTime() : lastLine;
    }

    @Override
    public void checkpointKept(Path checkpoint) {
        console.note("The same command with --resume goes on from " + checkpoint);
    }

    @Override
    public boolean cancelled() {
        return interruption != null && interruption.requested();
    }

    @Override
    public void close() {
        if (interruption != null) {
            interruption.close();
        }
    }
}
