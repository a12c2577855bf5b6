package org.cascade4j.export.internal.code;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Makes users' names into identifiers of ASCII letters in lower case, digits and underscores, no two of them alike. */
public final class Identifiers {
    private static final int MAX_LENGTH = 48;

    private final Predicate<String> reserved;
    private final Set<String> taken = new HashSet<>();

    public Identifiers(Predicate<String> reserved) {
        this.reserved = reserved;
    }

    /**
     * The text's letters and digits without their accents, with a word for each sign that may be all that tells two names apart, and an
     * underscore for each run of anything else. It may be empty.
     */
    public static String words(String text) {
        String words = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replace("ß", "ss")
                .replaceAll("<=|≤", " le ")
                .replaceAll(">=|≥", " ge ")
                .replace("<", " lt ")
                .replace(">", " gt ")
                .replace("+", " plus ")
                .replaceAll("^-(?=\\d)|(?<=\\w)-$", " minus ")
                .replaceAll("[^a-z0-9]+", "_");
        return words.substring(0, Math.min(words.length(), MAX_LENGTH)).replaceAll("^_|_$", "");
    }

    /** A new identifier for a name. The noun goes before a name that would not start with a letter. */
    public String add(String name, String noun) {
        String words = words(name);
        return add(words.matches("[a-z].*") ? words : words.isEmpty() ? noun : noun + "_" + words);
    }

    /** The identifier itself if it is free, and otherwise with an underscore or a number after it. */
    public String add(String wanted) {
        String name = reserved.test(wanted) ? wanted + "_" : wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    /** An identifier for each name. One that is an identifier already has the first claim to it. */
    public List<String> addAll(List<String> names, String noun) {
        String[] identifiers = new String[names.size()];
        for (boolean asItIs : new boolean[] {true, false}) {
            for (int index = 0; index < identifiers.length; index++) {
                String name = names.get(index);
                if ((name.matches("[a-z].*") && name.equals(words(name))) == asItIs) {
                    identifiers[index] = add(name, noun);
                }
            }
        }
        return List.of(identifiers);
    }
}
