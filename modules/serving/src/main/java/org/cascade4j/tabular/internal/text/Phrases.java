package org.cascade4j.tabular.internal.text;

import java.util.List;
import java.util.stream.Collectors;
import org.cascade4j.internal.util.Names;

/** Parts of messages. */
public final class Phrases {
    private static final int MAX_LISTED = 8;

    private Phrases() {}

    /** The first few of these texts, quoted, and how many more there are. */
    public static String list(List<String> texts) {
        return texts.stream().limit(MAX_LISTED).map(Names::quote).collect(Collectors.joining(", "))
                + (texts.size() > MAX_LISTED ? " and " + (texts.size() - MAX_LISTED) + " more" : "");
    }
}
