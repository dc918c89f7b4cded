package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.Ts;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@code data} argument of one pattern: the written fields that the model cannot fill. */
final class AppData {
    private final Call call;
    private final boolean nested;
    private final Identifiers keys = new Identifiers();
    private final Set<String> names = new HashSet<>();
    private final List<Code> members = new ArrayList<>();
    private final List<Code> unions = new ArrayList<>();
    private boolean required;

    final Code.Text variable;

    /** Whether two writes have asked for one name, so that each needs a member of its own. */
    boolean clashes;

    /** How many writes have asked for something. */
    int askers;

    /** @param nested whether each write has a member of its own */
    AppData(Call call, boolean nested) {
        this.call = call;
        this.nested = nested;
        variable = call.locals.take(Signature.DATA);
    }

    /** The name for a write's own member. */
    String keyFor(String wanted) {
        return keys.take(Identifiers.camel(wanted)).text();
    }

    /** Where a write that runs once finds its fields. */
    Code holder(String key) {
        return nested ? variable.dot(key) : variable;
    }

    static boolean asksNothing(WriteCode write) {
        return Lists.all(write.shapes, shape -> DocumentCode.membersOf(shape).isEmpty());
    }

    static Code typeOf(WriteCode write) {
        return Ts.union(Lists.map(write.shapes, shape -> Ts.objectType(DocumentCode.membersOf(shape))));
    }

    void add(String key, WriteCode write) {
        if (asksNothing(write)) {
            return;
        }
        if (nested) {
            add(key, typeOf(write), "");
            return;
        }
        askers++;
        Set<String> own = write.shapes.stream()
                .flatMap(shape -> shape.entrySet().stream())
                .filter(part -> part.getValue().member() != null)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        clashes |= !Collections.disjoint(names, own);
        names.addAll(own);
        required |=
                write.shapes.stream().flatMap(shape -> shape.values().stream()).anyMatch(DocumentCode.Part::required);
        if (write.shapes.size() == 1) {
            members.addAll(DocumentCode.membersOf(write.shapes.get(0)));
        } else {
            unions.add(typeOf(write));
        }
    }

    void add(String key, Code type, String description) {
        askers++;
        clashes |= !names.add(key);
        required = true;
        members.add(Ts.memberType(key, false, type, description));
    }

    Code type() {
        List<Code> all = members.isEmpty() ? unions : Lists.insert(unions, 0, Ts.objectType(members));
        return all.size() == 1
                ? all.get(0)
                : new Code.Chain(
                        Lists.map(all, part -> part instanceof Code.Chain ? Code.of("(%s)", part) : part), " & ");
    }

    void declare() {
        if (askers > 0) {
            call.signature.setData(variable, type(), !required);
        }
    }

    /** As fields, or as a function that works them out from what a transaction has read. */
    void declare(Code.Text given, Code read) {
        call.signature.setData(
                given,
                Code.of(
                        "%s%s",
                        call.types.file().type("./commit.js", "DataOrFunction"),
                        new Code.Items("<", List.of(type(), read), ",", ">")),
                !required);
    }
}
