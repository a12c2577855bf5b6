package org.cascade4j.export.internal.source;

import java.util.Arrays;
import java.util.Base64;
import java.util.StringJoiner;
import javax.lang.model.SourceVersion;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.util.Names;

/**
 * A model as one Java class. A small one is {@link PlainJava}. For all others the code is the same, and all that is
 * particular to one, users' text included, is in a Base64 block.
 */
public final class JavaExport {
    /** A string constant holds at most 65,535 bytes. */
    private static final int BYTES_PER_LITERAL = 45_000;

    private static final int LINE_LENGTH = 108;

    private JavaExport() {}

    /** The package may be empty. */
    public static String source(TrainedModel model, String packageName, String className) {
        if (!packageName.isEmpty() && !(packageName.matches("[\\w.]+") && SourceVersion.isName(packageName))) {
            throw new InvalidInputException(Names.quote(packageName) + " is not a Java package name");
        }
        ClassTemplate template = new ClassTemplate();
        if (!className.matches("[A-Za-z_]\\w*")
                || !SourceVersion.isName(className)
                || className.matches("var|yield|record|sealed|permits|java")
                || template.usesFromJavaLang(className)) {
            throw new InvalidInputException("the class is named after its file, and " + Names.quote(className)
                    + " cannot be its name; choose one such as PriceModel");
        }
        return (packageName.isEmpty() ? "" : "package " + packageName + ";\n\n")
                + PlainJava.source(model, className, template).orElseGet(() -> packed(model, className));
    }

    /** The class with a Base64 block, whatever the model's size. It has no package. */
    public static String packed(TrainedModel model, String className) {
        return new ClassTemplate().named(className).replace("@DATA@", literals(ModelData.compressed(model)));
    }

    private static String literals(byte[] bytes) {
        StringJoiner literals = new StringJoiner(",\n");
        for (int start = 0; start < bytes.length; start += BYTES_PER_LITERAL) {
            byte[] part = Arrays.copyOfRange(bytes, start, Math.min(start + BYTES_PER_LITERAL, bytes.length));
            String text = Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(part);
            literals.add(("\"\"\"\n" + text + "\"\"\"").indent(12).stripTrailing());
        }
        return literals.toString();
    }
}
