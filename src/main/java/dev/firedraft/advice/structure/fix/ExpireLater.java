package dev.firedraft.advice.structure.fix;

import dev.firedraft.advice.rewrite.Companions;
import dev.firedraft.advice.rewrite.Expiry;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Remarks;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.connect.live.deploy.Outcome;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.edit.CollectionEdits;
import dev.firedraft.model.edit.Parts;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Gives the TTL a time of its own: in a new field, or in the old one where its name shows that it was meant for that.
 *
 * @param stating the writes that give the field a time which has already come
 */
public record ExpireLater(CollectionDef collection, FieldPath field, List<Visit> stating) implements Move {
    private static final Pattern NAMED_FOR_EXPIRY = Pattern.compile("(?i)expir|^ttl|purge|until");

    @Override
    public String title() {
        return keepsField() ? "Write a later time to " + field : "Expire by a field of its own";
    }

    @Override
    public void check(Survey survey) {
        Move.require(
                keepsField() || Expiry.keptByHand(survey.model(), collection).isEmpty(),
                "The policy is in an override that is kept by hand.");
        survey.requireNotInCustomRules(field.last());
    }

    @Override
    public Outcome rewrite(Survey survey) {
        Remarks remarks = new Remarks();
        return remarks.on(keepsField() ? inPlace(survey.model(), remarks) : inNewField(survey, remarks));
    }

    private boolean keepsField() {
        return NAMED_FOR_EXPIRY.matcher(field.last()).find()
                && collection.fanOut() == null
                && collection.field(field).filter(old -> old.copyOf() == null).isPresent()
                && Lists.all(
                        stating,
                        visit -> ((Step.Write) visit.step()).namedFields().contains(field));
    }

    private Model inPlace(Model model, Remarks remarks) {
        remarks.note("Have the app write the time of expiry to " + field + ", such as now plus 30 days.");
        if (collection.field(field).filter(Field::serverTime).isPresent() && Companions.clientsWrite(collection)) {
            remarks.gain("Whoever may write " + field + " in "
                    + collection.path().collectionId() + " may set it to any time.");
        }
        List<Step> writes = Lists.map(stating, Visit::step);
        return Parts.patterns(
                update(model, collection, old -> old.withServerTime(false)),
                pattern -> Parts.steps(pattern, step -> {
                    if (!(step instanceof Step.Write write && writes.contains(write))) {
                        return step;
                    }
                    Step.Write rest = Steps.without(write, field::equals);
                    return rest.withFields(Lists.append(rest.fields(), field));
                }));
    }

    /** A policy covers every collection with one id, so they all change together. */
    private Model inNewField(Survey survey, Remarks remarks) {
        List<CollectionDef> holders = Lists.filter(
                survey.catalog().group(collection.path().collectionId()),
                holder -> holder.field(field).filter(Field::ttl).isPresent());
        String name =
                Companions.freeName(survey.catalog().group(collection.path().collectionId()), field, "expiresAt");
        Field expiry = Field.of(name, FieldType.TIMESTAMP).withTtl(true).withIndexed(false);
        Model model = survey.model();
        for (CollectionDef holder : holders) {
            model = Companions.add(update(model, holder, old -> old.withTtl(false)), holder, field, expiry, remarks);
        }
        remarks.note("Write " + Companions.beside(field, name) + " with " + field
                + ", as the time of expiry, such as now plus 30 days. A stored document without it never expires.");
        remarks.note("If the policy on " + field + " is deployed, remove it first: a collection can have only one.");
        return model;
    }

    private Model update(Model model, CollectionDef holder, UnaryOperator<Field> change) {
        return CollectionEdits.update(
                model,
                holder.path(),
                old -> Parts.fields(old, (path, each) -> path.equals(field) ? change.apply(each) : each));
    }
}
