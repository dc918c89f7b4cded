package dev.firedraft.advice.workload.fix.copy;

import dev.firedraft.advice.rewrite.Grants;
import dev.firedraft.advice.rewrite.KeptIndexes;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Readers;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.StoredField;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.edit.CollectionEdits;
import dev.firedraft.model.edit.FieldEdits;
import dev.firedraft.model.edit.FieldRef;
import dev.firedraft.model.link.Link;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Goes back from a copy to a reference: whoever showed the copy gets its source. */
public record DropCopy(Link.Copy copy) implements Move {
    @Override
    public String title() {
        return "Drop " + copy.field() + ", and read it from "
                + copy.source().path().collectionId();
    }

    @Override
    public void check(Survey survey) {
        StoredField.requireOnlyShown(survey, copy.holder(), copy.field());
        Move.require(
                copy.holder()
                        .field(FieldPath.parse(via()))
                        .filter(field -> field.type() == FieldType.ARRAY)
                        .isEmpty(),
                "It is copied through a list of references.");
        for (Visit visit : survey.visits(copy.holder())) {
            Move.require(
                    !shows(visit)
                            || Readers.isOpenTo(
                                    copy.source(),
                                    Operation.GET,
                                    visit.pattern().actor()),
                    visit.who() + " shows it, and may not read every document of "
                            + copy.source().path().collectionId() + ".");
            Move.require(
                    visit.dependents()
                            .flatMap(later -> later.takes(visit).stream())
                            .noneMatch(this::isCopy),
                    "A later step of " + visit.who() + " takes its value.");
            Move.require(
                    !shows(visit) || visit.estimate().collections().size() == 1,
                    visit.who() + " reads it along with other collections.");
        }
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Remarks remarks = new Remarks();
        Model model = Steps.splice(survey.model(), survey, copy.holder(), pattern -> {
            UnaryOperator<String> ids = Steps.ids(pattern);
            return (visit, once, inCommit) -> {
                if (!visit.estimate().collections().contains(copy.holder().path())) {
                    return Optional.empty();
                }
                if (once instanceof Step.Write write
                        && write.namedFields().stream().anyMatch(this::isCopy)) {
                    Step.Write rest = Steps.without(write, this::isCopy);
                    return Optional.of(Steps.Splice.of(
                            rest.namedFields().isEmpty() && !Steps.creates(write) ? List.of() : List.of(rest)));
                }
                if (!shows(visit)) {
                    return Optional.empty();
                }
                remarks.note(visit.who() + " now gets "
                        + Figures.count(
                                visit.estimate()
                                        .results()
                                        .times(visit.estimate().runs())
                                        .typical(),
                                "document") + " of " + copy.source().path().collectionId()
                        + " in each call. Fetch each only once, and cache it.");
                return Optional.of(Steps.Splice.of(withGet(visit, once, ids)));
            };
        });
        PathTemplate holder = copy.holder().path();
        model = CollectionEdits.update(
                model,
                holder,
                old -> Grants.rewrite(old, (operation, grant) -> Grants.without(grant, this::isCopy).stream()));
        model = FieldEdits.remove(model, FieldRef.of(model, holder, copy.field()));
        if (!copy.isSynced()) {
            remarks.note("Screens now show today's value, and the one that each document was made with is lost.");
        }
        return remarks.on(KeptIndexes.without(model, survey, copy.holder(), this::isCopy, remarks));
    }

    private List<Step> withGet(Visit visit, Step read, UnaryOperator<String> ids) {
        String id = read.common().id().isEmpty()
                ? ids.apply(copy.holder().path().collectionId())
                : read.common().id();
        List<String> own = copy.holder().path().segments();
        PathTemplate source = copy.source().path();
        int at = own.indexOf(via());
        // Above the results of a query in one collection, the id is the same for all of them.
        boolean known = at >= 0 && !visit.isGroupQuery() && (at < own.size() - 1 || read instanceof Step.Get);
        Step.Common common = Step.Common.NONE;
        for (int shared = 1;
                shared < Math.min(source.segments().size(), own.size()) - 1
                        && !visit.isGroupQuery()
                        && own.get(shared - 1).equals(source.segments().get(shared - 1));
                shared += 2) {
            common = Steps.binding(common.bindings(), source.segments().get(shared), Steps.idAt(read, shared));
        }
        FieldPath pointer = at < 0 ? FieldPath.parse(via()) : FieldPath.DOCUMENT_NAME;
        Value named = at < 0 || at == own.size() - 1 ? new Value.StepResult(id, pointer) : null;
        common = Steps.binding(common.bindings(), source.lastSegment(), known ? Steps.idAt(read, at) : named);
        Step get = Step.Get.of(source)
                .withUses(List.of(copy.copyOf().field()))
                .withCommon(common.withForEach(known ? "" : id));
        List<FieldPath> uses = Lists.map(Steps.uses(read), field -> isCopy(field) ? pointer : field);
        return List.of(
                Steps.withUses(read, uses.stream().distinct().toList())
                        .withCommon(read.common().withId(id)),
                get);
    }

    private boolean shows(Visit visit) {
        List<FieldPath> uses = Steps.uses(visit.step());
        boolean named =
                uses.stream().anyMatch(field -> isCopy(field) || copy.field().startsWith(field));
        return visit.reads() && visit.estimate().results().max() > 0 && (named || uses.isEmpty());
    }

    private boolean isCopy(FieldPath field) {
        return field.startsWith(copy.field());
    }

    private String via() {
        return copy.copyOf().via();
    }
}
