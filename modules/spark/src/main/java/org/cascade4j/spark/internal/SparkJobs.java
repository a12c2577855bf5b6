package org.cascade4j.spark.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.cascade4j.InvalidInputException;

/** Turns the checked exceptions that Spark throws without declaring them into this library's own. */
final class SparkJobs {
    private SparkJobs() {}

    static <T> T run(Callable<T> job) {
        try {
            return job.call();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for Spark");
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            Throwable cause = failure;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof InvalidInputException refusal) {
                throw refusal;
            }
            String reason =
                    String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
            if (failure instanceof org.apache.spark.sql.AnalysisException) {
                throw new InvalidInputException("Spark: " + reason, failure);
            }
            throw new UncheckedIOException("a Spark job failed: " + reason, new IOException(failure));
        }
    }
}
