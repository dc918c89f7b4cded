package dev.firedraft.refactor.access;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.amount.Values;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.DefaultLimits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.FieldWords;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Gives {@link DefaultLimits} to the fields that clients can write at any size.
 *
 * @param lowering for the lists among them whose elements the rules can bound only one by one
 */
public record LimitSizes(PathTemplate collection, List<FieldPath> fields, LowerLimits lowering)
        implements CheckedRefactoring {
    @Override
    public String title() {
        return "Give " + Phrases.fields(fields) + " a limit";
    }

    @Override
    public void check(Usages usages) {
        CollectionDef holder = usages.collection(collection);
        for (FieldPath path : fields) {
            require(
                    !holder.has(
                            path,
                            field -> field.type() == FieldType.MAP
                                    && field.fields().isEmpty()
                                    && field.values() == null),
                    "The model does not say what " + path + " holds, and no limit bounds a map of anything.");
        }
        if (!lowering.lists().isEmpty()) {
            lowering.check(usages);
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Model model = usages.model();
        List<Values> scenarios = Lists.map(
                Lists.insert(Lists.map(model.scenarios(), Scenario::name), 0, ""), name -> new Values(model, name));
        ToDoubleFunction<Amount> largest = amount -> scenarios.stream()
                .mapToDouble(values -> values.of(amount).orElse(0))
                .max()
                .orElseThrow();
        Model limited = CollectionEdits.update(
                model,
                collection,
                holder -> Parts.fields(
                        holder,
                        (path, field) -> !field.name().isEmpty() && fields.contains(path)
                                ? DefaultLimits.of(field, largest)
                                : field));
        Model fitted = lowering.lists().isEmpty()
                ? limited
                : lowering.fitted(usages, limited)
                        .orElseThrow(
                                () -> new EditRefused(
                                        "The rules cannot bound even the typical number of elements in one request. Move them to a subcollection."));
        CollectionDef changed = CollectionEdits.require(fitted, collection);
        Storage storage = Analysis.of(fitted, usages.analysis().scenario()).storage();
        require(
                storage.documentBytes(changed).max()
                        <= Math.max(
                                Limits.DOCUMENT_BYTES,
                                usages.analysis()
                                        .storage()
                                        .documentBytes(usages.collection(collection))
                                        .max()),
                "With room above their typical sizes they could pass 1 MiB together. Choose the limits by hand.");
        return Outcome.of(
                fitted,
                "The rules refuse more than this: "
                        + String.join(
                                "; ",
                                Lists.found(
                                        fields,
                                        path -> changed.field(path)
                                                .map(field -> path + " (" + FieldWords.of(field) + ")")))
                        + ". Raise any limit that real data could reach.");
    }
}
