package dev.firedraft.firestore.document;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;

/** A filter whose values are known. */
public sealed interface Criterion {
    boolean accepts(Document document);

    /** Every comparison in it. */
    Stream<Compare> comparisons();

    static boolean allAccept(List<Criterion> criteria, Document document) {
        return Lists.all(criteria, criterion -> criterion.accepts(document));
    }

    record Or(List<List<Criterion>> branches) implements Criterion {
        @Override
        public boolean accepts(Document document) {
            return Lists.any(branches, branch -> allAccept(branch, document));
        }

        @Override
        public Stream<Compare> comparisons() {
            return branches.stream().flatMap(List::stream).flatMap(Criterion::comparisons);
        }
    }

    record Compare(FieldPath field, Operator operator, Datum value) implements Criterion {
        @Override
        public boolean accepts(Document document) {
            return document.get(field).filter(this::holdsFor).isPresent();
        }

        @Override
        public Stream<Compare> comparisons() {
            return Stream.of(this);
        }

        /** The two filters that {@code starts-with} is sent as. */
        public List<Compare> prefixBounds() {
            String last = "\uf8ff";
            Datum end = value instanceof Datum.Pointer name
                    ? new Datum.Pointer(DocumentPath.in(
                            name.path().collection(), name.path().id() + last))
                    : value instanceof Datum.Text text ? new Datum.Text(text.value() + last) : value;
            return List.of(
                    new Compare(field, Operator.GREATER_OR_EQUAL, value),
                    new Compare(field, Operator.LESS_OR_EQUAL, end));
        }

        private boolean holdsFor(Datum stored) {
            boolean comparable = DatumOrder.sameType(stored, value);
            int order = DatumOrder.compare(stored, value);

            return switch (operator) {
                case EQUAL -> order == 0;
                case NOT_EQUAL -> order != 0 && stored != Datum.Special.NULL;
                case LESS -> comparable && order < 0;
                case LESS_OR_EQUAL -> comparable && order <= 0;
                case GREATER -> comparable && order > 0;
                case GREATER_OR_EQUAL -> comparable && order >= 0;
                case STARTS_WITH -> Lists.all(prefixBounds(), bound -> bound.holdsFor(stored));
                case IN -> lists(stored);
                case NOT_IN -> !lists(stored) && !lists(Datum.Special.NULL) && stored != Datum.Special.NULL;
                case ARRAY_CONTAINS -> Lists.any(stored.arrayElements(), value::sameAs);
                case ARRAY_CONTAINS_ANY -> Lists.any(stored.arrayElements(), this::lists);
            };
        }

        private boolean lists(Datum stored) {
            return Lists.any(value.elements(), stored::sameAs);
        }
    }
}
