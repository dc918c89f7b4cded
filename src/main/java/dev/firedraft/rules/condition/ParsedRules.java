package dev.firedraft.rules.condition;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.firedraft.files.FileProblem;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import java.util.List;

/**
 * The statements of a text. Every edit of a model asks for the same few, so the last ones are remembered.
 *
 * @param statements none where there is a fault
 * @param fault why they cannot be read, as a sentence; empty where they can
 * @param line that of the fault
 */
public record ParsedRules(RuleStatements statements, String fault, int line) {
    /** Set up only for a model that has rules to parse. */
    private static final class Recent {
        static final Cache<List<String>, ParsedRules> TEXTS =
                CacheBuilder.newBuilder().maximumSize(8).softValues().build();
    }

    /** A whole file. */
    public static ParsedRules of(String text, String databaseId) {
        return Recent.TEXTS
                .asMap()
                .computeIfAbsent(
                        List.of(text, databaseId),
                        key -> parsed(() -> RuleStatements.of(RulesReader.file("", text), databaseId)));
    }

    /** What stands inside the match of the database. */
    public static ParsedRules ofDatabase(List<Declaration> body, String databaseId) {
        return parsed(() -> RuleStatements.ofDatabase("", body, databaseId));
    }

    public static ParsedRules failed(String fault, int line) {
        return new ParsedRules(ofDatabase(List.of(), "").statements(), fault, line);
    }

    private interface Reading {
        RuleStatements read() throws FileProblem;
    }

    private static ParsedRules parsed(Reading reading) {
        try {
            return new ParsedRules(reading.read(), "", 0);
        } catch (SyntaxFault fault) {
            return failed(String.valueOf(fault.getMessage()), fault.line());
        } catch (FileProblem problem) {
            return failed("Line " + problem.line() + ": " + problem.reason(), problem.line());
        }
    }
}
