package dev.firedraft.analysis.workload;

import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Links;

/** All that is known of a model before its patterns are counted. */
public record Context(
        Edition edition, Catalog catalog, Links links, Values values, Storage storage, QueryShapes shapes) {}
