package dev.firedraft.code.source;

import java.util.List;

/**
 * The files of one target.
 *
 * @param leftOut a sentence for each part of the model that has no code, and why
 */
public record Generated(List<SourceFile> files, List<String> leftOut) {}
