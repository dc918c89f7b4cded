package dev.firedraft.lesson.brief;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Data that a design lets more people read than the lesson's start does. */
final class Exposure {
    /** From the narrowest. */
    private enum Readers {
        CHOSEN(""),
        WHERE_A_FIELD_SAYS("strangers"),
        SIGNED_IN("every signed-in user"),
        ALL("anyone");

        private final String words;

        Readers(String words) {
            this.words = words;
        }
    }

    private Exposure() {}

    static List<String> breaches(Analysis start, Analysis design, DataLocations locations) {
        List<String> breaches = new ArrayList<>();
        if (Brief.changes(start, design, Model::customRules)) {
            breaches.add("Custom rules cannot be judged offline. Use grants.");
        }
        Lineage lineage = new Lineage(design);
        for (Store old : locations.originals()) {
            Readers before = readers(start, old.collection());
            locations.of(old).ifPresent(store -> {
                Readers now = readers(design, store.collection());
                if (now.compareTo(before) > 0) {
                    breaches.add("The design lets " + now.words + " read " + old.name() + ", and the start does not.");
                }
            });
        }
        for (CollectionDef holder : design.catalog().collections()) {
            Readers now = readers(design, holder);
            Set<Spot> copied = Lineage.spotsOf(holder).stream()
                    .flatMap(spot -> lineage.of(spot).stream().skip(1))
                    .map(Lineage.Origin::spot)
                    .collect(toSet());
            locations.originals().stream()
                    .filter(old -> now != Readers.CHOSEN && readers(start, old.collection()) == Readers.CHOSEN)
                    .filter(old -> old.slots().stream()
                            .flatMap(slot -> locations.of(old, slot).stream())
                            .anyMatch(home -> copied.contains(home.slot().spot())))
                    .forEach(old -> breaches.add(holder.collectionId() + " shows a copy of private " + old.name()
                            + " to " + now.words + "."));
        }
        return breaches;
    }

    private static Readers readers(Analysis analysis, CollectionDef collection) {
        return Operation.READ.stream()
                .flatMap(read -> analysis.policy().permits(collection, read).stream())
                .map(Exposure::readers)
                .max(Comparator.naturalOrder())
                .orElse(Readers.CHOSEN);
    }

    private static Readers readers(Permit permit) {
        if (permit.isCustom() || permit.conditions().isEmpty()) {
            return Readers.ALL;
        }
        if (!permit.admitsStrangers()) {
            return Readers.CHOSEN;
        }
        return permit.conditions().equals(List.of(new Condition.SignedIn()))
                ? Readers.SIGNED_IN
                : Readers.WHERE_A_FIELD_SAYS;
    }
}
