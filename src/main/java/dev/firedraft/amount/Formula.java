package dev.firedraft.amount;

import dev.firedraft.model.Variable;
import dev.firedraft.support.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out {@code + - * /}, brackets, {@code min}, {@code max} and {@code ceil} over named values. */
public final class Formula {
    public static final int MAX_LENGTH = 2_000;
    public static final int MAX_NESTING = 50;
    /** Far above any real workload, and low enough that no product of a few amounts overflows. */
    public static final double MAX_VALUE = 1e18;

    private static final Pattern NUMBER = Pattern.compile("(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?");
    // 1,000 inside min() or max() would otherwise read as two arguments.
    private static final Pattern THOUSANDS = Pattern.compile(",0\\d\\d(?!\\d)");
    private static final Pattern NAME = Variable.NAME;

    interface Names {
        double valueOf(String name) throws FormulaException;
    }

    private final String text;
    private final Names names;
    private int at;
    private int nesting;

    private Formula(String text, Names names) {
        this.text = text;
        this.names = names;
    }

    static double evaluate(String text, Names names) throws FormulaException {
        if (text.length() > MAX_LENGTH) {
            throw new FormulaException("it is longer than " + Figures.number(MAX_LENGTH) + " characters");
        }
        Formula formula = new Formula(text, names);
        double value = formula.sum();
        if (formula.skipSpaces() < text.length()) {
            throw formula.expected(text.charAt(formula.at) == ',' ? "a number without commas" : "an operator");
        }
        if (!(Math.abs(value) <= MAX_VALUE)) {
            throw new FormulaException("its value is above 10^18");
        }
        return value;
    }

    /** Rounds up, but not for the error in a product such as {@code 0.07 * 100}. */
    public static double ceil(double value) {
        double nearest = Math.rint(value);
        return Math.abs(value - nearest) <= 1e-12 * Math.abs(value) ? nearest : Math.ceil(value);
    }

    private double sum() throws FormulaException {
        double value = product();
        while (true) {
            if (take('+')) {
                value += product();
            } else if (take('-')) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    private double product() throws FormulaException {
        double value = term();
        while (true) {
            if (take('*')) {
                value *= term();
            } else if (take('/')) {
                double divisor = term();
                if (divisor == 0) {
                    throw new FormulaException("it divides by zero");
                }
                value /= divisor;
            } else {
                return value;
            }
        }
    }

    private double term() throws FormulaException {
        if (++nesting > MAX_NESTING) {
            throw new FormulaException("it is nested more than " + MAX_NESTING + " deep");
        }
        double value;
        if (take('-')) {
            value = -term();
        } else if (take('(')) {
            value = sum();
            require(')');
        } else {
            value = numberOrName();
        }
        nesting--;
        return value;
    }

    private double numberOrName() throws FormulaException {
        Optional<String> number = take(NUMBER);
        if (number.isPresent()) {
            if (THOUSANDS.matcher(text).region(at, text.length()).lookingAt()) {
                throw expected("a number without commas");
            }
            return Double.parseDouble(number.get());
        }
        String name = take(NAME).orElseThrow(() -> expected("a number or a variable"));
        return take('(') ? call(name) : names.valueOf(name);
    }

    private double call(String function) throws FormulaException {
        List<Double> arguments = new ArrayList<>();
        do {
            arguments.add(sum());
        } while (take(','));
        require(')');
        if (function.equals("ceil") && arguments.size() > 1) {
            throw new FormulaException("ceil takes one number");
        }
        return switch (function) {
            case "min" -> Collections.min(arguments);
            case "max" -> Collections.max(arguments);
            case "ceil" -> ceil(arguments.get(0));
            default -> throw new FormulaException(function + " is not a function; there are min, max and ceil");
        };
    }

    private void require(char wanted) throws FormulaException {
        if (!take(wanted)) {
            throw expected("\"" + wanted + "\"");
        }
    }

    private boolean take(char wanted) {
        boolean found = skipSpaces() < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private Optional<String> take(Pattern token) {
        Matcher matcher = token.matcher(text).region(skipSpaces(), text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        at = matcher.end();
        return Optional.of(matcher.group());
    }

    private int skipSpaces() {
        while (at < text.length()
                && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
            at++;
        }
        return at;
    }

    private FormulaException expected(String what) {
        return new FormulaException(
                what + " is expected " + (at < text.length() ? "at character " + (at + 1) : "at its end"));
    }
}
