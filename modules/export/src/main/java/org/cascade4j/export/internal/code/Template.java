package org.cascade4j.export.internal.code;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Source code with gaps. {@code @NAME@} stands for a text, and the lines between {@code @if name} and {@code @end} are
 * kept only if that part is included. What fills a gap is never read again, so it may hold users' text.
 */
public final class Template {
    private static final Pattern GAP = Pattern.compile("@([A-Z_]+)@");

    private final String text;
    private final Map<String, String> fillings = new HashMap<>();
    private final Set<String> parts = new HashSet<>();

    public Template(String text) {
        this.text = text;
    }

    /** The text of a resource beside a class. */
    public static String resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public Template fill(String gap, Object filling) {
        fillings.put(gap, filling.toString());
        return this;
    }

    public Template include(String part, boolean included) {
        if (included) {
            parts.add(part);
        }
        return this;
    }

    /** A line that has only a gap goes if the gap's filling is empty. */
    public String render() {
        StringBuilder code = new StringBuilder();
        Deque<Boolean> kept = new ArrayDeque<>();
        for (String line : text.lines().toList()) {
            if (line.startsWith("@if ")) {
                kept.push(parts.contains(line.substring("@if ".length())));
            } else if (line.equals("@end")) {
                kept.pop();
            } else if (!kept.contains(false)) {
                String filled = GAP.matcher(line)
                        .replaceAll(gap -> Matcher.quoteReplacement(requireNonNull(fillings.get(gap.group(1)), line)));
                code.append(filled).append(filled.isEmpty() && !line.isEmpty() ? "" : "\n");
            }
        }
        return code.toString();
    }
}
