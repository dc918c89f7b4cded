package dev.firedraft.sample;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Figures;
import java.util.List;

/**
 * Sample data for a model.
 *
 * @param users the uids that own it
 * @param gaps what the model says and the data does not show
 */
public record SampleData(Dataset data, List<String> users, List<Gap> gaps) {
    /** The message is whole sentences. */
    public record Gap(Place place, String message) {
        public String describe() {
            return place.equals(Place.MODEL) ? message : place.describe() + ": " + message;
        }
    }

    /** The same documents for the same model, on every run and platform. */
    public static SampleData of(Model model) {
        return of(new DocumentGenerator(new DocumentSchema(model)));
    }

    public static SampleData of(DocumentGenerator generator) {
        return new SampleGenerator(generator).seed();
    }

    /** To follow a verb such as "Wrote". */
    public String describe() {
        return Figures.count(size(), "sample document") + ". To see them as a user, sign in with a uid such as "
                + users.get(0) + ".";
    }

    public int size() {
        return data.documents().size();
    }
}
