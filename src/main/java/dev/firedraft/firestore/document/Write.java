package dev.firedraft.firestore.document;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One write of a commit. */
public sealed interface Write {
    DocumentPath path();

    /** The document afterwards; null stands for none. */
    @Nullable
    Document applyTo(@Nullable Document before);

    static Put set(Document document) {
        return new Put(document, false);
    }

    static Patch update(DocumentPath path, Edit... edits) {
        return new Patch(path, List.of(edits), false);
    }

    /** A whole document. */
    record Put(Document document, boolean mustBeNew) implements Write {
        @Override
        public DocumentPath path() {
            return document.path();
        }

        @Override
        public Document applyTo(@Nullable Document before) {
            return document;
        }
    }

    /** An update or, where it {@code merges}, a set with merge, which also creates. */
    record Patch(DocumentPath path, List<Edit> edits, boolean merges) implements Write {
        @Override
        public Document applyTo(@Nullable Document before) {
            Document document = before == null ? Document.empty(path) : before;
            for (Edit edit : edits) {
                document = edit.applyTo(document);
            }
            return document;
        }

        /** With one more edit, which takes the place of any that it overlaps. */
        public Patch and(Edit edit) {
            Predicate<Edit> overlaps =
                    old -> old.field().startsWith(edit.field()) || edit.field().startsWith(old.field());
            return new Patch(path, Lists.append(Lists.filter(edits, overlaps.negate()), edit), merges);
        }
    }

    record Delete(DocumentPath path) implements Write {
        @Override
        public @Nullable Document applyTo(@Nullable Document before) {
            return null;
        }
    }
}
