package dev.firedraft.code.patterns;

import static java.util.Objects.requireNonNull;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.edit.Names;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a pattern's function takes: its arguments, and the app's callbacks. */
final class Signature {
    static final String DATA = "data";
    private final Identifiers locals;
    private final Map<String, Argument> arguments = new LinkedHashMap<>();
    private final Identifiers callbackNames = new Identifiers();
    private final List<Code> callbacks = new ArrayList<>();
    /** For each argument that takes one id or several, the variable that holds it as it was given. */
    private final Map<String, Code> lists = new LinkedHashMap<>();

    private boolean needsApp;

    /**
     * @param types all that its uses ask of it
     * @param fallback what it is when it is left out; null where it has to be given, and {@code undefined} for nothing
     */
    record Argument(
            Code.Text variable,
            List<Code> types,
            String description,
            @Nullable Code fallback) {
        boolean is(Code type) {
            return types.equals(List.of(type));
        }
    }

    Signature(Identifiers locals) {
        this.locals = locals;
    }

    Optional<Argument> find(String name) {
        return Optional.ofNullable(arguments.get(keyOf(name)));
    }

    /** A wildcard or a parameter, by its name in the model. */
    Code require(String name, Code type, String description) {
        return arguments
                .compute(
                        keyOf(name),
                        (key, old) -> old == null
                                ? new Argument(locals.take(Identifiers.camel(key)), List.of(type), description, null)
                                : new Argument(
                                        old.variable(),
                                        Lists.union(old.types(), List.of(type)),
                                        old.description(),
                                        old.fallback()))
                .variable();
    }

    /** A wildcard that stands for one id or several, as a list. */
    Code requireList(String name, Code type) {
        String key = keyOf(name);
        lists.put(key, locals.take(Identifiers.camel(key)));
        Argument list = new Argument(
                locals.take(Identifiers.camel(key + "s")), List.of(type), "The step runs once for each.", null);
        arguments.put(key, list);
        return list.variable();
    }

    /** The lines with which the function starts. */
    List<Code> preamble() {
        return lists.entrySet().stream()
                .map(given -> Ts.constant(
                        requireNonNull(arguments.get(given.getKey())).variable(),
                        Code.of("[%s].flat()", given.getValue())))
                .toList();
    }

    /** One that the model has no name for, or that need not be given. */
    Code add(String wanted, Code type, String description, @Nullable Code fallback) {
        String key = Names.unique(keyOf(wanted), arguments::containsKey);
        Argument argument = new Argument(locals.take(Identifiers.camel(key)), List.of(type), description, fallback);
        arguments.put(key, argument);
        return argument.variable();
    }

    void setData(Code.Text variable, Code type, boolean optional) {
        arguments.put(DATA, new Argument(variable, List.of(type), "", optional ? Code.of("{}") : null));
    }

    Code callback(String wanted, Code type, boolean optional, String description) {
        String name = callbackNames.take(Identifiers.camel(wanted)).text();
        callbacks.add(Ts.memberType(name, optional, type, description));
        needsApp |= !optional;
        return Code.of("app").dot(name);
    }

    private static String keyOf(String name) {
        return name.equals(DATA) ? "dataValue" : name;
    }

    /** Declares its types in the file, and returns the function's parameters. */
    List<Code> declare(TsFile file, Code database, Function<String, Code> typeName) {
        List<Code> parameters = new ArrayList<>(List.of(Code.of("db: %s", database)));
        if (!arguments.isEmpty()) {
            Code type = typeName.apply("Args");
            List<Map.Entry<String, Argument>> all = Lists.sorted(
                    List.copyOf(arguments.entrySet()),
                    Comparator.comparing(entry -> entry.getKey().equals(DATA)
                            ? 2
                            : entry.getKey().equals("uid")
                                    ? -1
                                    : entry.getValue().fallback() == null ? 0 : 1));
            declare(
                    file,
                    type,
                    Lists.map(
                            all,
                            entry -> Ts.memberType(
                                    entry.getKey(),
                                    entry.getValue().fallback() != null,
                                    lists.containsKey(entry.getKey())
                                            ? Ts.union(List.of(Ts.STRING, typeOf(entry.getValue())))
                                            : typeOf(entry.getValue()),
                                    entry.getValue().description())));
            parameters.add(Code.of(
                    Lists.all(all, entry -> entry.getValue().fallback() != null) && !needsApp
                            ? "%s: %s = {}"
                            : "%s: %s",
                    Ts.object(Lists.map(all, entry -> pattern(entry.getKey(), entry.getValue()))),
                    type));
        }
        if (!callbacks.isEmpty()) {
            Code type = typeName.apply("App");
            declare(file, type, callbacks);
            if (arguments.isEmpty()) {
                parameters.add(Code.of(needsApp ? "_: Record<string, never>" : "_: Record<string, never> = {}"));
            }
            parameters.add(Code.of(needsApp ? "app: %s" : "app: %s = {}", type));
        }
        return parameters;
    }

    private static Code typeOf(Argument argument) {
        return argument.types().size() == 1
                ? argument.types().get(0)
                : new Code.Chain(
                        Lists.map(argument.types(), type -> type instanceof Code.Text ? type : Code.of("(%s)", type)),
                        " & ");
    }

    private Code pattern(String name, Argument argument) {
        Code member = Ts.member(name, lists.getOrDefault(name, argument.variable()));
        Code fallback = argument.fallback();
        return fallback == null || fallback.equals(Call.UNDEFINED) ? member : Code.of("%s = %s", member, fallback);
    }

    private static void declare(TsFile file, Code name, List<Code> members) {
        file.add(Code.of(
                "export interface %s %s", name, new Code.Block(Lists.map(members, member -> Code.of("%s;", member)))));
    }
}
