package dev.firedraft.refactor.workload.copy;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Goes back from a copy to a reference: whoever showed the copy gets its source. */
public record DropCopy(Link.Copy copy) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Drop " + copy.field() + ", and read it from " + copy.source().collectionId();
    }

    @Override
    public void check(Usages usages) {
        usages.requireOnlyShown(copy.holder(), copy.field());
        require(
                via().field()
                        .flatMap(copy.holder()::field)
                        .filter(field -> field.type() == FieldType.ARRAY)
                        .isEmpty(),
                "It is copied through a list of references.");
        for (StepRef ref : usages.steps(copy.holder())) {
            require(
                    !shows(ref) || Readers.isOpenTo(usages, copy.source(), Operation.GET, ref.actor()),
                    ref.who() + " shows it, and may not read every document of "
                            + copy.source().collectionId() + ".");
            require(Lists.none(ref.passedOn(), this::isCopy), "A later step of " + ref.who() + " takes its value.");
            require(
                    !shows(ref) || ref.collections().size() == 1,
                    ref.who() + " reads it along with other collections.");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        Model model = Steps.splice(usages.model(), usages, copy.holder(), pattern -> {
            UnaryOperator<String> ids = Steps.ids(pattern);
            return (ref, once, inCommit) -> {
                if (!ref.touches(copy.holder())) {
                    return Optional.empty();
                }
                if (once instanceof Step.Write write && Lists.any(write.namedFields(), this::isCopy)) {
                    Step.Write rest = Steps.without(write, this::isCopy);
                    return Optional.of(Steps.Splice.of(
                            rest.namedFields().isEmpty() && !Steps.creates(write) ? List.of() : List.of(rest)));
                }
                if (!shows(ref)) {
                    return Optional.empty();
                }
                double gets = ref.results().times(ref.runs()).typical();
                notes.note(ref.who() + " now gets " + Figures.count(gets, "document") + " of "
                        + copy.source().collectionId()
                        + " in each call. Fetch each only once, and cache it.");
                return Optional.of(Steps.Splice.of(withGet(ref, once, ids)));
            };
        });
        PathTemplate holder = copy.holder().path();
        model = CollectionEdits.update(
                model,
                holder,
                old -> Grants.rewrite(old, (operation, grant) -> Grants.without(grant, this::isCopy).stream()));
        model = FieldEdits.remove(model, FieldRef.of(model, holder, copy.field()));
        if (!copy.isSynced()) {
            notes.note("Screens now show today's value, and the one that each document was made with is lost.");
        }
        return notes.on(KeptIndexes.without(model, usages, copy.holder(), this::isCopy, notes));
    }

    private List<Step> withGet(StepRef ref, Step read, UnaryOperator<String> ids) {
        String id = read.id().isEmpty() ? ids.apply(copy.holder().collectionId()) : read.id();
        List<String> own = copy.holder().path().segments();
        PathTemplate source = copy.source().path();
        int at = via().positionIn(copy.holder().path());
        // Above the results of a query in one collection, the id is the same for all of them.
        boolean known = at >= 0 && !ref.isGroupQuery() && (at < own.size() - 1 || read instanceof Step.Get);
        Map<String, Value> bindings = Map.of();
        for (int shared = 1;
                shared < Math.min(source.segments().size(), own.size()) - 1
                        && !ref.isGroupQuery()
                        && own.get(shared - 1).equals(source.segments().get(shared - 1));
                shared += 2) {
            bindings = Steps.bind(bindings, source, shared, Steps.idAt(read, shared));
        }
        FieldPath pointer = via().field().orElse(FieldPath.DOCUMENT_NAME);
        Value named = at < 0 || at == own.size() - 1 ? new Value.StepResult(id, pointer) : null;
        bindings = Steps.bind(bindings, source, known ? Steps.idAt(read, at) : named);
        Step get = Step.Get.of(source)
                .withUses(List.of(copy.copyOf().field()))
                .withCommon(new Step.Common("", null, known ? "" : id, bindings));
        List<FieldPath> uses = Lists.map(Steps.uses(read), field -> isCopy(field) ? pointer : field);
        return List.of(Steps.withUses(read, Lists.distinct(uses)).withId(id), get);
    }

    private boolean shows(StepRef ref) {
        List<FieldPath> uses = ref.uses();
        boolean named = Lists.any(uses, field -> isCopy(field) || copy.field().startsWith(field));
        return ref.reads() && ref.results().max() > 0 && (named || uses.isEmpty());
    }

    private boolean isCopy(FieldPath field) {
        return field.startsWith(copy.field());
    }

    private FieldOrWildcard via() {
        return copy.copyOf().via();
    }
}
