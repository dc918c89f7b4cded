package dev.firedraft.code.patterns;

import dev.firedraft.support.Lists;
import dev.firedraft.code.source.CollectionNames;
import java.util.Set;
import dev.firedraft.code.source.TypesFile;
import java.util.List;
import dev.firedraft.code.source.PathsFile;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Generated;
/** The files of the {@code web} or the {@code admin} target. */
public final class AppCode {
    private AppCode() {}

    public static Generated of(Sdk sdk, Analysis analysis) {
        CollectionNames names = new CollectionNames(analysis.catalog(), Set.of());
        return new Generated(Lists.concat(List.of(TypesFile.of(sdk, analysis.policy(), names), PathsFile.of(sdk, analysis.policy(), names)), sdk.support()), List.of());
    }

    /** The function of one pattern with its imports, for whichever library its actor uses; or why it has none, as a comment. */
    public static String of(Analysis analysis, AccessPattern pattern) {
        return of(pattern.actor().isServer() ? Sdk.ADMIN : Sdk.WEB, analysis).files().get(0).text();
    }
}
