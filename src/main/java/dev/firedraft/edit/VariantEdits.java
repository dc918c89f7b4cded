package dev.firedraft.edit;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Changes to the shapes that one collection holds. */
public final class VariantEdits {
    private VariantEdits() {}

    /** The first variant makes {@code type} the field that tells them apart. */
    public static Model add(Model model, PathTemplate collection) {
        return CollectionEdits.update(model, collection, holder -> {
            Variants variants = requireNonNullElse(holder.variants(), new Variants("type", List.of()));
            String name = Names.unique("variant", taken -> has(variants, taken));
            return withCases(holder, variants.by(), Lists.append(variants.cases(), new Variants.Case(name, List.of())));
        });
    }

    public static Model remove(Model model, PathTemplate collection, String name) {
        Variants variants = require(model, collection);
        List<Variants.Case> rest =
                Lists.filter(variants.cases(), shape -> !shape.name().equals(name));
        return CollectionEdits.update(
                model,
                collection,
                holder -> rest.isEmpty() ? holder.withVariants(null) : withCases(holder, variants.by(), rest));
    }

    /** Where the old field is not listed, and so exists only to tell variants apart, its uses follow. */
    public static Model tellApartBy(Model model, PathTemplate collection, String by) {
        Variants variants = require(model, collection);
        Names.requireFree(by, "field", taken -> false);
        FieldPath old = FieldPath.of(variants.by());
        boolean listed =
                FieldRef.top(collection).child(variants.by()).find(model).isPresent();
        Model followed = FieldUses.rewrite(
                model,
                (use, owners, used) ->
                        !listed && used.equals(old) && isOnly(owners, collection) ? FieldPath.of(by) : used);
        return CollectionEdits.update(
                followed, collection, holder -> holder.withVariants(new Variants(by, variants.cases())));
    }

    /** The filters, writes and grants that pick the variant by its name follow. */
    public static Model rename(Model model, PathTemplate collection, String old, String name) {
        Variants variants = require(model, collection);
        if (old.equals(name)) {
            return model;
        }
        Names.requireFree(name, "variant", taken -> has(variants, taken));
        Model followed = ValueUses.rename(
                model, FieldRef.top(collection).child(variants.by()), new Value.Text(old), new Value.Text(name));
        return CollectionEdits.update(
                followed,
                collection,
                holder -> withCases(
                        holder,
                        variants.by(),
                        Lists.map(
                                holder.cases(),
                                shape -> shape.name().equals(old) ? new Variants.Case(name, shape.fields()) : shape)));
    }

    /** A listed field that spells the variants out as its enum is kept in step with them. */
    private static CollectionDef withCases(CollectionDef holder, String by, List<Variants.Case> cases) {
        Variants variants = new Variants(by, cases);
        return holder.withVariants(variants)
                .withFields(Lists.map(
                        holder.fields(),
                        field -> field.name().equals(by) && !field.allowed().isEmpty() && holder.variants() != null
                                ? EnumEdits.allowing(
                                        field, variants.discriminator().allowed())
                                : field));
    }

    private static boolean isOnly(List<CollectionDef> collections, PathTemplate path) {
        return collections.size() == 1 && collections.get(0).path().equals(path);
    }

    private static boolean has(Variants variants, String name) {
        return Lists.any(variants.cases(), shape -> shape.name().equals(name));
    }

    private static Variants require(Model model, PathTemplate collection) {
        return Optional.ofNullable(CollectionEdits.require(model, collection).variants())
                .orElseThrow(() -> new EditRefused(collection + " has no variants."));
    }
}
