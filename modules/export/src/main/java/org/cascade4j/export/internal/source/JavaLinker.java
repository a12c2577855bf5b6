package org.cascade4j.export.internal.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Completes a class with those of some helpers and imports that its code names, so that it holds nothing that it does not use. */
final class JavaLinker {
    /** What stands for the class's own name until the end. */
    static final String CLASS = "$Exported";

    private static final Pattern BEFORE_MEMBER = Pattern.compile("\n\n(?= {4}\\S)");
    private static final Pattern DECLARATION = Pattern.compile(
            "(?m)^ {4}private (?:static )?(?:final )?(?:(?:class|record|enum) (\\w+)|.*?(\\w+)(?:\\(| =))");

    private static final Pattern IMPORT = Pattern.compile("(?m)^import ([\\w.]+\\.(\\w+));$");

    /** Comments and literals, which are passed over, and then a name that stands alone, or one that follows a dot. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)/\\*.*?\\*/|//[^\n]*|\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|(?<![\\w$.])([$A-Z]\\w*|\\w+(?=\\())|(?<=\\.)([A-Z]\\w*)");

    /** One that stands alone names no helper but types, whatever its own methods are called. */
    private record Member(String name, boolean standsAlone, String source) {}

    private final List<Member> helpers = new ArrayList<>();
    private final Map<String, String> imports = new HashMap<>();

    /** Offers a source's imports and private members, or only its types. Blank lines must part the members. */
    JavaLinker offer(String source, boolean onlyTypes) {
        IMPORT.matcher(source).results().forEach(found -> imports.put(found.group(2), found.group(1)));
        BEFORE_MEMBER.splitAsStream(source).forEach(block -> {
            Matcher found = DECLARATION.matcher(block);
            if (found.find() && (found.group(1) != null || !onlyTypes)) {
                helpers.add(new Member(found.group(found.group(1) == null ? 2 : 1), onlyTypes, block.stripTrailing()));
            }
        });
        return this;
    }

    /**
     * The whole file but for its package. A helper type with the class's name is renamed, and a JDK type is spelled out.
     *
     * @param head the class without its closing brace
     * @param tail members that go after the helpers, or nothing
     */
    String link(String className, String head, String tail) {
        Set<String> named = names(head + tail);
        for (int known = 0; known < named.size(); ) {
            known = named.size();
            for (Member member : needed(named)) {
                names(member.source()).stream()
                        .filter(name -> !member.standsAlone() || name.matches("[A-Z].*[a-z].*"))
                        .forEach(named::add);
            }
        }
        String code = Stream.of(Stream.of(head), needed(named).stream().map(Member::source), Stream.of(tail))
                .flatMap(part -> part)
                .filter(part -> !part.isEmpty())
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n\n", "", "\n}\n"));
        boolean declared = Pattern.compile("\\b(class|record|enum) " + className + " ?[({]")
                .matcher(code)
                .find();
        String other = declared
                ? className + "_"
                : imports.getOrDefault(className, isInJavaLang(className) ? "java.lang." + className : className);
        String header = imports.entrySet().stream()
                .filter(entry ->
                        named.contains(entry.getKey()) && !entry.getKey().equals(className))
                .map(entry -> "import " + entry.getValue() + ";\n")
                .sorted()
                .collect(Collectors.joining());
        return header + "\n"
                + TOKEN.matcher(code)
                        .replaceAll(token -> Matcher.quoteReplacement(
                                CLASS.equals(token.group(1))
                                        ? className
                                        : className.equals(token.group(1))
                                                        || (declared && className.equals(token.group(2)))
                                                ? other
                                                : token.group()));
    }

    private List<Member> needed(Set<String> named) {
        return helpers.stream().filter(member -> named.contains(member.name())).toList();
    }

    private static boolean isInJavaLang(String name) {
        return Class.forName(Object.class.getModule(), "java.lang." + name) != null;
    }

    /** The types, constants and methods that some code names. */
    private static Set<String> names(String code) {
        return TOKEN.matcher(code)
                .results()
                .map(token -> token.group(1))
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
