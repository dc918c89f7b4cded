package dev.firedraft.ui.palette;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Entry;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Finds collections, fields, access patterns and commands by a few of their letters. */
public final class PaletteViewModel {
    static final int MOST_RESULTS = 100;
    private static final int NO_MATCH = Integer.MAX_VALUE;

    /** Among equally good matches, the earlier kind comes first. */
    enum Kind {
        COLLECTION,
        PATTERN,
        COMMAND,
        FIELD
    }

    /** {@code context} tells namesakes apart, and is searched too: a path, or a menu. */
    record Target(Kind kind, String name, String context, String keys, Runnable action) {}

    private record Indexed(Target target, String name, String whole) {}

    private record Ranked(Target target, int rank) {}

    private final Session session;
    private final Commands commands;
    private final Consumer<Selection> goTo;
    private List<Indexed> index = List.of();

    public PaletteViewModel(Session session, Commands commands, Consumer<Selection> goTo) {
        this.session = session;
        this.commands = commands;
        this.goTo = goTo;
    }

    /** Lists what there is now, and only the commands that can run. */
    void gather() {
        List<Target> targets = new ArrayList<>();
        for (CollectionDef collection : session.model().collections()) {
            PathTemplate path = collection.path();
            String shown = path.toString();
            String name = path.fault().isPresent() ? shown : path.collectionId();
            targets.add(part(Kind.COLLECTION, name, shown, Selection.of(path)));
            for (FieldPath field : Lists.map(PlacedField.allOf(collection), PlacedField::path)) {
                targets.add(part(Kind.FIELD, field.toString(), shown, new Selection.OfField(path, field)));
            }
        }
        for (String name : Lists.map(session.model().patterns(), AccessPattern::name)) {
            targets.add(part(Kind.PATTERN, name, "", new Selection.OfPattern(name)));
        }
        commands.bySection()
                .forEach((section, entries) ->
                        targets.addAll(Lists.flatMap(entries, entry -> targetsOf(entry, section.menu()))));
        targets.sort(Comparator.comparing(Target::kind));
        index = Lists.map(
                targets, each -> new Indexed(each, folded(each.name()), folded(each.context() + " " + each.name())));
    }

    /** The best first. Every word must be found, and {@code posts.title} is two words. */
    List<Target> search(String typed) {
        String query = folded(typed).strip();
        List<String> words = Lists.filter(List.of(query.split("[\\s./]+")), word -> !word.isEmpty());
        return index.stream()
                .map(indexed -> new Ranked(indexed.target(), words.isEmpty() ? 0 : rank(indexed, query, words)))
                .filter(ranked -> ranked.rank() != NO_MATCH)
                .sorted(Comparator.comparingInt(Ranked::rank))
                .limit(MOST_RESULTS)
                .map(Ranked::target)
                .toList();
    }

    private static int rank(Indexed indexed, String query, List<String> words) {
        String name = indexed.name();
        if (name.startsWith(query)) {
            return name.length() == query.length() ? 0 : 1;
        }
        if (Lists.all(words, name::contains)) {
            return 2;
        }
        if (Lists.all(words, indexed.whole()::contains)) {
            return Lists.any(words, name::contains) ? 3 : 4;
        }
        return hasInOrder(name, String.join("", words)) ? 5 : NO_MATCH;
    }

    private static boolean hasInOrder(String name, String letters) {
        int found = 0;
        for (int i = 0; i < name.length() && found < letters.length(); i++) {
            if (name.charAt(i) == letters.charAt(found)) {
                found++;
            }
        }
        return found == letters.length();
    }

    private static String folded(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private Target part(Kind kind, String name, String context, Selection selection) {
        return new Target(kind, name, context, "", () -> goTo.accept(selection));
    }

    private static List<Target> targetsOf(Entry entry, String menu) {
        return entry.match(
                command -> command.enabled().getValue() ? List.of(targetOf(command, menu)) : List.of(),
                submenu -> Lists.flatMap(
                        submenu.commands().get(), each -> targetsOf(each, menu + " › " + submenu.name())));
    }

    private static Target targetOf(Command command, String menu) {
        return new Target(Kind.COMMAND, command.title().getValue(), menu, command.shortcutText(), command::run);
    }
}
