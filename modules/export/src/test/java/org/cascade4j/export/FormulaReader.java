package org.cascade4j.export;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.Schema;

/** Evaluates a printed formula for one row, knowing only what the manual says of its notation. */
final class FormulaReader {
    private static final Pattern TOKEN = Pattern.compile(
            "P\\((?:`(?:[^`\\\\]|\\\\.)*+`|[^ ]+) = \"(?:[^\"\\\\]|\\\\.)*+\"\\)|`(?:[^`\\\\]|\\\\.)*+`|\"(?:[^\"\\\\]|\\\\.)*+\"|\\d[\\d.]*(?:e[-+]\\d+)?|[\\p{L}_][\\p{L}\\p{Nd}_]*|\\S");

    /** The tokens after the equals sign, by those before it. */
    private final Map<List<String>, List<String>> statements = new HashMap<>();

    FormulaReader(String formula) {
        formula.replace("\n    ", " ")
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .forEach(line -> {
                    List<String> tokens = TOKEN.matcher(line)
                            .results()
                            .map(MatchResult::group)
                            .toList();
                    int equals = tokens.indexOf("=");
                    List<String> left = tokens.subList(0, equals).stream()
                            .map(FormulaReader::text)
                            .toList();
                    assertThat(statements.put(left, tokens.subList(equals + 1, tokens.size())))
                            .as(line)
                            .isNull();
                });
    }

    /** A name or a level without its quotes, or a probability as {@code target=class}. */
    private static String text(String token) {
        if (token.startsWith("P(")) {
            return TOKEN.matcher(token.substring(2, token.length() - 1))
                    .results()
                    .map(part -> text(part.group()))
                    .collect(Collectors.joining());
        } else if (!token.startsWith("`") && !token.startsWith("\"")) {
            return token;
        }
        return Pattern.compile("\\\\(?:u(....)|(.))")
                .matcher(token.substring(1, token.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** The row has one number for each column, as the model's cascade takes it. */
    double[] predict(Schema schema, double[] columns) {
        Map<String, Object> cells = new HashMap<>();
        for (int index = 0; index < columns.length; index++) {
            InputColumn column = schema.features().get(index);
            double number = columns[index];
            cells.put(
                    column.name(),
                    !(column instanceof CategoricalColumn category)
                            ? number
                            : number >= 0
                                    ? category.levels().get((int) number)
                                    : Double.isNaN(number) ? "" : "a new level");
        }
        Map<String, Double> known = new HashMap<>();
        return schema.targets().stream()
                .flatMap(target -> target.classes().isEmpty()
                        ? Stream.of(target.name())
                        : target.classes().stream().map(label -> target.name() + "=" + label))
                .mapToDouble(name -> new Parser(List.of(), cells, known).variable(name))
                .toArray();
    }

    private final class Parser {
        private final Deque<String> tokens;
        private final Map<String, Object> cells;
        private final Map<String, Double> known;

        Parser(List<String> tokens, Map<String, Object> cells, Map<String, Double> known) {
            this.tokens = new ArrayDeque<>(tokens);
            this.cells = cells;
            this.known = known;
        }

        double variable(String name) {
            if (cells.get(name) instanceof Double cell) {
                return cell.isNaN() && statements.containsKey(List.of("default", name))
                        ? whole(List.of("default", name))
                        : cell;
            } else if (!known.containsKey(name)) {
                known.put(name, whole(List.of(name)));
            }
            return known.get(name);
        }

        private double whole(List<String> left) {
            Parser parser = new Parser(requireNonNull(statements.get(left), left.toString()), cells, known);
            double value = parser.sum();
            assertThat(parser.tokens).isEmpty();
            return value;
        }

        private boolean take(String token) {
            return token.equals(tokens.peek()) && tokens.poll() != null;
        }

        private void expect(String token) {
            assertThat(tokens.poll()).isEqualTo(token);
        }

        private double sum() {
            double sum = product();
            while ("+".equals(tokens.peek()) || "-".equals(tokens.peek())) {
                sum += (tokens.pop().equals("+") ? 1 : -1) * product();
            }
            return sum;
        }

        private double product() {
            double product = factor();
            while ("*".equals(tokens.peek()) || "/".equals(tokens.peek())) {
                product = tokens.pop().equals("*") ? product * factor() : product / factor();
            }
            return product;
        }

        private double factor() {
            String token = tokens.pop();
            if (token.equals("-")) {
                return -factor();
            } else if (token.equals("[")) {
                boolean holds = condition();
                expect("]");
                return holds ? 1 : 0;
            } else if (Character.isDigit(token.charAt(0))) {
                return Double.parseDouble(token);
            }
            return take("(") ? call(token) : token.equals("pi") ? Math.PI : variable(text(token));
        }

        private boolean condition() {
            if (cells.get(text(tokens.peek())) instanceof String level) {
                tokens.pop();
                List<String> listed = new ArrayList<>();
                if (take("=")) {
                    return text(tokens.pop()).equals(level);
                }
                expect("in");
                while (take("(") || take(",")) {
                    listed.add(text(tokens.pop()));
                }
                expect(")");
                return listed.contains(level);
            }
            double value = factor();
            return take(">") ? value > factor() : value == 1;
        }

        private double call(String function) {
            if (function.equals("missing") || function.equals("unseen")) {
                String name = text(tokens.pop());
                Object cell = cells.get(name);
                expect(")");
                boolean holds = function.equals("missing")
                        ? cell.equals("") || cell.equals(Double.NaN)
                        : statements.get(List.of("levels", name)).stream()
                                .filter(token -> token.startsWith("\""))
                                .noneMatch(token -> text(token).equals(cell));
                return holds ? 1 : 0;
            }
            List<Double> arguments = new ArrayList<>();
            do {
                arguments.add(sum());
            } while (take(","));
            expect(")");
            double x = arguments.get(0);
            return switch (function) {
                case "clamp" -> Math.max(arguments.get(1), Math.min(x, arguments.get(2)));
                case "cos" -> Math.cos(x);
                case "exp" -> Math.exp(x);
                case "gaussian" -> Math.exp(-x * x);
                case "if" -> arguments.get(x == 1 ? 1 : 2);
                case "max" -> Math.max(x, arguments.get(1));
                case "mod" -> x - arguments.get(1) * Math.floor(x / arguments.get(1));
                case "pick" -> arguments.get(1 + (int) x);
                case "relu" -> Math.max(x, 0);
                case "sigmoid" -> 1 / (1 + Math.exp(-x));
                case "sin" -> Math.sin(x);
                case "tanh" -> Math.tanh(x);
                default -> throw new AssertionError(function);
            };
        }
    }
}
