package org.cascade4j.export;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Spi;
import org.cascade4j.export.internal.c.CExport;
import org.cascade4j.export.internal.charts.Charts;
import org.cascade4j.export.internal.formula.Formula;
import org.cascade4j.export.internal.onnx.OnnxExport;
import org.cascade4j.export.internal.report.NetworkPicture;
import org.cascade4j.export.internal.source.JavaExport;
import org.cascade4j.export.internal.svg.Markup;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.internal.io.OutputKind;

/**
 * Writes a model for use without Cascade4j, or draws it. {@link TableModel#of} makes a model that was trained on arrays
 * exportable. The DL4J module's {@code Graphs} writes DL4J's format.
 */
public final class Exports {
    /** The files that hold what {@link #onnx} wrote. The mark is the field that names their producer. */
    @Spi
    public static final OutputKind ONNX = OutputKind.marked("an ONNX export", "\b", "\u0012\tcascade4j");

    /** The files that hold a {@link #javaSource}. */
    @Spi
    public static final OutputKind JAVA_SOURCE =
            OutputKind.marked("a Java export", "", " * A network grown by Cascade4j.");

    /** The files that hold a {@link #cSource}. */
    @Spi
    public static final OutputKind C_SOURCE = OutputKind.marked("a C export", "/* A model grown by Cascade4j", "C99");

    /** The files that hold an {@link #svg}, or one of the {@link Charts}. */
    @Spi
    public static final OutputKind SVG = OutputKind.marked(
            "a picture of Cascade4j's",
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=",
            Markup.SVG_STYLE);

    private Exports() {}

    /**
     * Writes a float64 ONNX graph with an input for each column, and leaves the stream open.
     *
     * @throws UncheckedIOException if the stream fails
     */
    public static void onnx(TableModel model, OutputStream out) {
        try {
            OnnxExport.write(model.trained(), out);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write the ONNX model", failure);
        }
    }

    /**
     * Returns the source of one class that predicts as the model does, and needs only Java 17. It is all ASCII.
     * A small model is written out as plain code.
     *
     * @param packageName empty for no package
     * @throws InvalidInputException if a name would not compile
     */
    public static String javaSource(TableModel model, String packageName, String className) {
        return JavaExport.source(model.trained(), packageName, className);
    }

    /**
     * Returns one file of C99 that predicts as the model does, in float. It allocates nothing, and needs only libm. Write it
     * in UTF-8.
     *
     * @param name starts the names in the file: {@code churn} gives {@code churn_predict}. It is made into an identifier
     * @throws InvalidInputException if the model continues series, or has a column that C cannot hold
     */
    public static String cSource(TableModel model, String name) {
        return CExport.source(model.trained(), name);
    }

    /**
     * Returns a small model as equations in its columns' own names and units.
     *
     * @throws InvalidInputException if the model is too large to read, continues series, or has a column that a formula cannot hold
     */
    public static String formula(TableModel model) {
        return Formula.of(model.trained());
    }

    /** Returns an SVG picture of the model's inputs, layers, boosted trees and outputs. */
    public static String svg(TableModel model) {
        return NetworkPicture.draw(model).toString();
    }
}
