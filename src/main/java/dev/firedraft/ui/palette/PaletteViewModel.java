package dev.firedraft.ui.palette;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.Commands;
import dev.firedraft.ui.command.Entry;
import dev.firedraft.ui.command.Submenu;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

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
            targets.add(part(
                    Kind.COLLECTION,
                    path.fault().isPresent() ? shown : path.collectionId(),
                    shown,
                    Selection.of(path)));
            PlacedField.allOf(collection)
                    .forEach(field -> targets.add(part(
                            Kind.FIELD, field.path().toString(), shown, new Selection.OfField(path, field.path()))));
        }
        session.model()
                .patterns()
                .forEach(pattern ->
                        targets.add(part(Kind.PATTERN, pattern.name(), "", new Selection.OfPattern(pattern.name()))));
        commands.bySection()
                .forEach((section, entries) ->
                        entries.forEach(entry -> targets.addAll(targetsOf(entry, section.menu()))));
        index = targets.stream()
                .sorted(Comparator.comparing(Target::kind))
                .map(target ->
                        new Indexed(target, folded(target.name()), folded(target.context() + " " + target.name())))
                .toList();
    }

    /** The best first. Every word must be found, and {@code posts.title} is two words. */
    List<Target> search(String typed) {
        String query = folded(typed).strip();
        List<String> words = Pattern.compile("[\\s./]+")
                .splitAsStream(query)
                .filter(word -> !word.isEmpty())
                .toList();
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
        if (words.stream().allMatch(name::contains)) {
            return 2;
        }
        if (words.stream().allMatch(indexed.whole()::contains)) {
            return words.stream().anyMatch(name::contains) ? 3 : 4;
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
        if (entry instanceof Submenu submenu) {
            return submenu.commands().get().stream()
                    .flatMap(command -> targetsOf(command, menu + " › " + submenu.name()).stream())
                    .toList();
        }
        return entry instanceof Command command && command.enabled().getValue()
                ? List.of(new Target(
                        Kind.COMMAND, command.title().getValue(), menu, command.shortcutText(), command::run))
                : List.of();
    }
}
