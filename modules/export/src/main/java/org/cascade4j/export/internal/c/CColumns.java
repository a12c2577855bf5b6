package org.cascade4j.export.internal.c;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.export.internal.code.Feature;
import org.cascade4j.export.internal.code.Identifiers;
import org.cascade4j.export.internal.code.Lines;
import org.cascade4j.export.internal.code.Units;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.ScaledInput;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.tabular.internal.schema.MissingCells;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;

/** The columns as the C file's caller sees them: the fields of a struct, and the numbers and texts of the levels. */
final class CColumns {
    /** A category with more levels than this has no constants for them. */
    private static final int MAX_NAMED_LEVELS = 256;

    /** A float would blur a number that is so many times its own spread. */
    private static final double MAX_SIZE_OVER_SPREAD = 100;

    /** The keywords of C and C++, and what the usual headers and compilers define in lower case. */
    private static final Pattern RESERVED = Pattern.compile("""
            alignas|alignof|and|and_eq|asm|auto|bitand|bitor|bool|break|case|catch|char|class|co_await|co_return|\
            co_yield|compl|complex|concept|const|const_cast|consteval|constexpr|constinit|continue|decltype|default|\
            delete|do|double|dynamic_cast|else|enum|errno|explicit|export|extern|false|far|float|for|friend|goto|i386|\
            if|imaginary|inline|int|interrupt|linux|long|math_errhandling|mips|mutable|namespace|near|new|noexcept|\
            noreturn|not|not_eq|nullptr|operator|or|or_eq|private|protected|public|register|reinterpret_cast|requires|\
            restrict|return|short|signed|sizeof|sparc|static|static_assert|static_cast|stderr|stdin|stdout|struct|sun|\
            switch|template|this|thread_local|throw|true|try|typedef|typeid|typename|typeof|typeof_unqual|union|unix|\
            unsigned|using|virtual|void|volatile|wchar_t|while|xor|xor_eq|(char|u?int)\\d+_t""");

    /** How a column is held. */
    enum FieldType {
        FLOAT("float"),
        DOUBLE("double"),
        DATE("int64_t"),
        CATEGORY("int32_t");

        private final String declared;

        FieldType(String declared) {
            this.declared = declared;
        }
    }

    private final CFile file;
    private final List<InputColumn> columns;
    private final List<String> fields;
    private final List<FieldType> types;

    /** For each category, the levels that have a number in C, in the order of those, which start at 1. */
    private final Map<Integer, List<String>> sortedLevels = new HashMap<>();

    private final Map<Integer, int[]> codes = new HashMap<>();

    CColumns(TrainedModel model, List<Feature> features, CFile file) {
        this.file = file;
        columns = model.schema().features();
        fields = new Identifiers(RESERVED.asMatchPredicate())
                .addAll(model.schema().featureColumns(), "column");
        Set<Integer> wide = wideColumns(model.cascade().preprocessor(), features);
        types = IntStream.range(0, columns.size())
                .mapToObj(column -> typeOf(columns.get(column), wide.contains(column)))
                .toList();
        List<String> missing = MissingCells.texts(model.schema());
        ofType(FieldType.CATEGORY).forEach(column -> sortLevels(column, numbered(column, features, missing)));
        declareFields();
        declareLevels();
        defineTexts(missing);
    }

    /** A feature's first input has its spread; the others are its bins. */
    private static Set<Integer> wideColumns(Preprocessor preprocessor, List<Feature> features) {
        Set<Integer> seen = new HashSet<>(Set.of(preprocessor.targets().exposureFeature()));
        Set<Integer> wide = new HashSet<>();
        for (ScaledInput input : preprocessor.inputs()) {
            Feature feature = features.get(input.feature());
            if (seen.add(input.feature())
                    && feature.kind() == Feature.Kind.VALUE
                    && Math.abs(input.scale().offset())
                            > MAX_SIZE_OVER_SPREAD * input.scale().divisor()) {
                wide.add(feature.column());
            }
        }
        return wide;
    }

    private static FieldType typeOf(InputColumn column, boolean wide) {
        if (column instanceof CategoricalColumn) {
            return FieldType.CATEGORY;
        }
        return column.kind() == ColumnKind.DATE ? FieldType.DATE : wide ? FieldType.DOUBLE : FieldType.FLOAT;
    }

    /** A level that no feature reads is as an unseen one, and needs no number or text, unless its text would then be taken for a missing cell. */
    private BitSet numbered(int column, List<Feature> features, List<String> missing) {
        BitSet levels = new BitSet();
        for (Feature feature : features) {
            if (feature.column() == column || feature.secondColumn() == column) {
                boolean firstOfPair = feature.isPair() && feature.column() == column;
                for (long key : feature.keys()) {
                    levels.set((int) (firstOfPair ? key / LevelTable.PAIR_FACTOR : key % LevelTable.PAIR_FACTOR));
                }
            }
        }
        List<String> names = category(column).levels();
        IntStream.range(0, names.size())
                .filter(level -> missing.contains(Texts.key(names.get(level))))
                .forEach(levels::set);
        return levels;
    }

    /** They are put in the order that the file's binary search needs, which has the level of a missing cell first. */
    private void sortLevels(int column, BitSet numbered) {
        CategoricalColumn category = category(column);
        List<byte[]> keys = category.levels().stream()
                .map(level -> searchKey(level, category.matchCase()))
                .toList();
        List<Integer> order = numbered.stream()
                .boxed()
                .sorted(Comparator.comparing(keys::get, Arrays::compareUnsigned))
                .toList();
        int[] numbers = new int[keys.size()];
        IntStream.range(0, order.size()).forEach(place -> numbers[order.get(place)] = place + 1);
        codes.put(column, numbers);
        sortedLevels.put(column, order.stream().map(category.levels()::get).toList());
    }

    private static byte[] searchKey(String text, boolean matchCase) {
        byte[] key = Texts.tidy(text).getBytes(StandardCharsets.UTF_8);
        for (int index = 0; !matchCase && index < key.length; index++) {
            key[index] = (byte) (key[index] >= 'A' && key[index] <= 'Z' ? key[index] - 'A' + 'a' : key[index]);
        }
        return key;
    }

    List<Integer> ofType(FieldType type) {
        return IntStream.range(0, types.size())
                .filter(column -> types.get(column) == type)
                .boxed()
                .toList();
    }

    FieldType type(int column) {
        return types.get(column);
    }

    String field(int column) {
        return fields.get(column);
    }

    CategoricalColumn category(int column) {
        return (CategoricalColumn) columns.get(column);
    }

    /** The number in C of one of a category's levels. */
    int code(int column, long level) {
        return requireNonNull(codes.get(column))[(int) level];
    }

    /** How many numbers a category has: one for each level that the model reads, and 0 for any other. */
    int codeCount(int column) {
        return requireNonNull(sortedLevels.get(column)).size() + 1;
    }

    /** Whether a missing cell has a number, which is then 1. */
    boolean listsMissing(int column) {
        return requireNonNull(sortedLevels.get(column)).contains(CategoricalColumn.MISSING);
    }

    /** Adds a table of where these columns' fields are. */
    void addOffsets(String name, List<Integer> some) {
        file.table(
                CFile.typeFor((long) Double.BYTES * columns.size()),
                name,
                some.stream()
                        .map(column -> file.prefixed("offsetof(model_input, ") + field(column) + ")")
                        .toList());
    }

    private void declareFields() {
        List<String> declarations = new ArrayList<>();
        List<String> clearings = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            InputColumn input = columns.get(column);
            String unit = input instanceof NumericColumn number ? Units.of(number, "seconds since 1970-01-01 UTC") : "";
            String about = input instanceof CategoricalColumn ? ": a level" : unit.isEmpty() ? "" : ", in " + unit;
            declarations.add(type(column).declared + " " + field(column) + ";"
                    + (about.isEmpty() && field(column).equals(input.name())
                            ? ""
                            : " " + CText.comment(input.name() + about)));
            if (type(column) == FieldType.DATE || type(column) == FieldType.DOUBLE) {
                clearings.add("row->" + field(column) + " = "
                        + (type(column) == FieldType.DATE ? file.prefixed("MODEL_NO_DATE;") : "NAN;"));
            }
        }
        file.statements("FIELDS", declarations);
        file.statements("CLEARINGS", clearings);
        file.template().include("dates", types.contains(FieldType.DATE));
    }

    private void declareLevels() {
        Identifiers constants = new Identifiers(word -> false);
        List<String> categories = new ArrayList<>();
        List<String> levels = new ArrayList<>();
        for (int column : ofType(FieldType.CATEGORY)) {
            categories.add(file.prefixed("MODEL_CATEGORY_") + field(column).toUpperCase(Locale.ROOT) + ",");
            List<String> names = category(column).levels();
            IntStream.range(0, names.size() <= MAX_NAMED_LEVELS ? names.size() : 0)
                    .boxed()
                    .filter(level -> !names.get(level).equals(CategoricalColumn.MISSING))
                    .sorted(Comparator.comparing(
                            level ->
                                    searchKey(names.get(level), category(column).matchCase()),
                            Arrays::compareUnsigned))
                    .forEach(level -> levels.add(constant(
                            constants,
                            file.prefixed("MODEL_LEVEL_"),
                            field(column),
                            names.get(level),
                            code(column, level))));
        }
        file.statements("CATEGORY_NAMES", categories);
        file.statements("LEVEL_NAMES", levels);
    }

    /** A line of an enum: a constant that is named after its owner and a user's text, and the text itself. */
    static String constant(Identifiers taken, String prefix, String owner, String text, int value) {
        String words = Identifiers.words(text).isEmpty() ? Integer.toString(value) : Identifiers.words(text);
        String name = taken.add(owner.isEmpty() ? words : owner.replaceFirst("_$", "") + "_" + words);
        return prefix + name.toUpperCase(Locale.ROOT) + " = " + value + ", " + CText.comment(text);
    }

    /** The texts end to end, and where each starts. That takes less room than a pointer to each, and no string is too long for C99. */
    private String packed(List<String> texts) {
        List<String> lines = new ArrayList<>();
        List<String> starts = new ArrayList<>();
        long length = 0;
        for (String text : texts) {
            List<String> characters = CText.characters(text);
            lines.add(Lines.list("    ", characters, "    ") + ", " + CText.comment(text));
            starts.add(Long.toString(length));
            length += characters.size();
        }
        return file.prefixed("static const char model_texts[] = {\n") + String.join("\n", lines) + "\n};\n"
                + CFile.array("static const " + CFile.typeFor(length) + file.prefixed(" model_text_starts"), starts);
    }

    /** The texts of each category's levels in turn, and last the spellings of a missing cell. */
    private void defineTexts(List<String> missing) {
        List<Integer> categories = ofType(FieldType.CATEGORY);
        List<String> texts = new ArrayList<>();
        List<String> starts = new ArrayList<>();
        for (int column : categories) {
            starts.add(Integer.toString(texts.size()));
            texts.addAll(requireNonNull(sortedLevels.get(column)));
        }
        starts.add(Integer.toString(texts.size()));
        missing.stream()
                .sorted(Comparator.comparing(text -> searchKey(text, false), Arrays::compareUnsigned))
                .forEach(texts::add);
        starts.add(Integer.toString(texts.size()));
        List<String> cases = categories.stream()
                .map(column -> category(column).matchCase() ? "1" : "0")
                .toList();
        file.template()
                .fill(
                        "TEXTS",
                        String.join(
                                "\n",
                                packed(texts.stream().map(Texts::tidy).toList()),
                                CFile.array(
                                        "static const " + CFile.typeFor(texts.size())
                                                + file.prefixed(" model_first_text"),
                                        starts),
                                CFile.array(file.prefixed("static const uint8_t model_match_case"), cases)));
    }
}
