package dev.firedraft.ui.data;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumOrder;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentBytes;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Every document of the collections with one id, a row for each. */
final class DocumentTable extends TableView<Document> {
    private static final int MOST_COLUMNS = 60;
    private final SandboxState state;
    private final Consumer<DocumentPath> open;

    DocumentTable(SandboxState state, Consumer<DocumentPath> open) {
        this.state = state;
        this.open = open;
        setAccessibleText("Table of the sample data");
        setPlaceholder(Nodes.remark("No documents"));
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setMinSize(0, 0);
    }

    void show(DocumentSchema schema, String collectionId) {
        List<Document> all = state.data().get().group(collectionId).toList();
        List<Field> declared = Lists.flatMap(schema.catalog().group(collectionId), CollectionDef::allFields);
        Map<String, Datum> seen = new LinkedHashMap<>();
        all.forEach(document -> seen.putAll(document.data().entries()));
        getColumns().clear();
        add(
                schema,
                "Document",
                "",
                all,
                document -> StringUtils.abbreviate(document.path().id(), "…", 9),
                document -> Optional.of(document.path()));
        if (Lists.any(all, document -> document.path().parent().isPresent())) {
            add(
                    schema,
                    "Under",
                    "",
                    all,
                    document -> "",
                    document -> document.path().parent());
        }
        for (String key : Lists.take(DatumWords.keys(seen, declared), MOST_COLUMNS)) {
            Field field = Field.find(declared, key).orElse(null);
            Function<Document, Optional<Datum>> value = document -> document.get(FieldPath.of(key));
            add(
                            schema,
                            key,
                            FieldRows.markOf(field),
                            all,
                            document ->
                                    value.apply(document).map(DatumWords::of).orElse(""),
                            document -> value.apply(document)
                                    .flatMap(found -> FieldRows.target(
                                            found,
                                            field,
                                            document,
                                            schema,
                                            state.data().get())))
                    .setComparator(Comparator.comparing(
                            document -> value.apply(document).orElse(Datum.Special.NULL), DatumOrder::compare));
        }
        add(
                        schema,
                        "Size",
                        "",
                        all,
                        document -> Figures.bytes((double) DocumentBytes.of(document)),
                        document -> Optional.empty())
                .setComparator(Comparator.comparingLong(DocumentBytes::of));
        getItems().setAll(all);
    }

    private TableColumn<Document, Document> add(
            DocumentSchema schema,
            String name,
            String mark,
            List<Document> all,
            Function<Document, String> text,
            Function<Document, Optional<DocumentPath>> link) {
        TableColumn<Document, Document> column = new TableColumn<>(name);
        column.setGraphic(mark.isEmpty() ? null : Nodes.firmLabel(mark, "chip", "copy"));
        Function<Document, String> shown = document -> link.apply(document)
                .filter(path -> !path.equals(document.path()))
                .map(path -> StringUtils.defaultIfEmpty(
                        DatumWords.title(schema, state.data().get().getOrEmpty(path)), path.id()))
                .orElseGet(() -> text.apply(document));
        int letters = Math.max(
                name.length() + mark.length() + 3,
                all.stream().map(shown).mapToInt(String::length).max().orElse(0));
        column.setPrefWidth(24 + 7.6 * Math.min(letters, 26));
        column.setComparator(Comparator.comparing(Document::path));
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(row.getValue()));
        column.setCellFactory(same -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Document document, boolean empty) {
                super.updateItem(document, empty);
                setGraphic(
                        document == null || empty
                                ? null
                                : link.apply(document)
                                        .<Node>map(
                                                path -> Controls.link(shown.apply(document), () -> open.accept(path)))
                                        .orElseGet(() -> Views.label(text.apply(document), "code")));
            }
        });
        getColumns().add(column);
        return column;
    }
}
