package dev.firedraft.rules.condition;

import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.RulesFile;
import dev.firedraft.rules.Term;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statements of a rules file, on paths below {@code /databases/{database}/documents} that mean the same in version 2. */
public final class RuleStatements {
    private static final List<String> ROOT = List.of("databases", "{}", "documents");
    private static final long MAX_TERMS = 1_000_000;

    private final RulesFile file;
    private final String databaseId;
    private final MatchBlock service = new MatchBlock(null, "", List.of());
    private final List<MatchBlock> blocks = new ArrayList<>();
    private final List<Statement> statements = new ArrayList<>();
    private final Inliner inliner = new Inliner();
    private long terms;

    private RuleStatements(RulesFile file, String databaseId) {
        this.file = file;
        this.databaseId = databaseId;
    }

    public static RuleStatements of(RulesFile file, String databaseId) throws FileProblem {
        RuleStatements rules = new RuleStatements(file, databaseId);
        rules.fill(rules.service, file.body());
        return rules;
    }

    public RulesFile file() {
        return file;
    }

    public MatchBlock service() {
        return service;
    }

    /** The service and every match, each before those inside it. */
    public List<MatchBlock> blocks() {
        return Collections.unmodifiableList(blocks);
    }

    /** In the file's order, without those that are plainly false. */
    public List<Statement> statements() {
        return Collections.unmodifiableList(statements);
    }

    public List<Statement> covering(PathTemplate documents) {
        return Lists.filter(statements, statement -> statement.covers(documents));
    }

    /** What the matches with the same path as this statement, which may be of another file, allow. */
    public Term allowedBeside(Statement wide, Operation operation) {
        PathTemplate path = MatchPaths.plain(wide.path());
        return Statement.anyOf(
                Lists.filter(
                        statements, one -> MatchPaths.plain(one.path()).shape().equals(path.shape())),
                path,
                operation);
    }

    /** Functions and matches that stand inside the match of the database. */
    public static RuleStatements ofDatabase(String name, List<Declaration> body, String databaseId) throws FileProblem {
        return of(
                new RulesFile(
                        name,
                        2,
                        List.of(new Declaration.Match(0, "", List.of("databases", "{database}", "documents"), body))),
                databaseId);
    }

    /** A condition as it would stand in a match of its own, beside the others of the database. It does not become one of these rules. */
    public Optional<Statement> beside(PathTemplate guarded, Set<Operation> operations, Term condition) {
        MatchBlock block = new MatchBlock(service.children.get(0), "", guarded.segments());
        guarded.wildcardPositions()
                .forEach(at -> block.variables.put(
                        MatchPaths.variable(guarded.segments().get(at)), KnownTerms.id(at)));
        // The generated match gives such a wildcard another name.
        block.variables.keySet().removeAll(MatchPaths.RESERVED);
        try {
            return Optional.of(new Statement(
                    Declaration.Allow.of(operations, condition), block, new Inliner().inline(condition, block)));
        } catch (Inliner.TooLarge tooLarge) {
            return Optional.empty();
        }
    }

    /** Those that a query of a collection group can pass: they guard that collection at any depth. */
    public List<Statement> coveringGroup(String collectionId) {
        PathTemplate atRoot = new PathTemplate(List.of(collectionId, KnownTerms.ANY_ID));
        return Lists.filter(
                covering(atRoot),
                statement -> file.version() > 1
                        && MatchPaths.isRecursive(statement.path().get(0)));
    }

    private void fill(MatchBlock block, List<Declaration> body) throws FileProblem {
        blocks.add(block);
        for (Declaration declaration : body) {
            if (declaration instanceof Declaration.Helper helper
                    && block.functions.put(helper.name(), new MatchBlock.Defined(helper, block)) != null) {
                throw problem(helper, "The function " + helper.name() + " is defined twice here.");
            }
        }
        for (Declaration declaration : body) {
            if (declaration instanceof Declaration.Allow allow) {
                add(allow, block);
            } else if (declaration instanceof Declaration.Match match) {
                fill(open(match, block), match.body());
            }
        }
    }

    private void add(Declaration.Allow allow, MatchBlock block) throws FileProblem {
        Statement statement;
        try {
            statement = new Statement(allow, block, inliner.inline(allow.condition(), block));
        } catch (Inliner.TooLarge tooLarge) {
            throw tooLarge(allow);
        }
        terms += statement.size();
        if (terms > MAX_TERMS) {
            throw tooLarge(allow);
        }
        if (!statement.meaning().equals(Term.FALSE)) {
            block.statements.add(statement);
            statements.add(statement);
        }
    }

    private FileProblem tooLarge(Declaration.Allow allow) {
        return problem(
                allow,
                "Its functions call themselves, or come to more than " + Figures.number(Inliner.MAX_TERMS)
                        + " terms for one condition or " + Figures.number(MAX_TERMS)
                        + " for the file when written out.");
    }

    private MatchBlock open(Declaration.Match match, MatchBlock parent) throws FileProblem {
        List<String> written = match.path();
        boolean rooted = parent.equals(service) && !(written.size() == 1 && MatchPaths.isRecursive(written.get(0)));
        if (rooted && !startsAtRoot(written)) {
            throw problem(
                    match,
                    "An outermost match must start with /databases/{database}/documents for Firedraft to read it.");
        }
        List<String> segments = new ArrayList<>(written.subList(rooted ? ROOT.size() : 0, written.size()));
        int length = parent.path().size() + segments.size();
        if (length + ROOT.size() > Limits.RULE_PATH_SEGMENTS) {
            throw problem(match, "Firestore takes at most " + Limits.RULE_PATH_SEGMENTS + " segments in a path.");
        }
        if (Lists.filter(Lists.concat(parent.path(), segments), MatchPaths::isRecursive)
                        .size()
                > 1) {
            throw problem(match, "Firestore takes one recursive wildcard in a path.");
        }
        // A recursive wildcard takes one segment at least in version 1, and may take none in version 2.
        boolean narrowed = file.version() == 1
                && length > 1
                && length % 2 == 1
                && !segments.isEmpty()
                && MatchPaths.isRecursive(segments.get(segments.size() - 1));
        if (narrowed) {
            segments.add(segments.size() - 1, "{anySubcollection}");
        }
        MatchBlock block = new MatchBlock(parent, match.comment(), List.copyOf(segments));
        parent.children.add(block);
        if (rooted && PathTemplate.isWildcard(written.get(1))) {
            block.variables.put(MatchPaths.variable(written.get(1)), MatchBlock.DATABASE);
        }
        for (int at = 0; at < segments.size(); at++) {
            String segment = segments.get(at);
            int position = parent.path().size() + at;
            if (MatchPaths.isRecursive(segment)) {
                // The place says what it holds, so a use that an export would change compares as different.
                int start = position - (narrowed ? 1 : 0) + (rooted || !parent.equals(service) ? ROOT.size() : 0);
                block.variables.put(MatchPaths.variable(segment), Term.leaf(Term.Kind.OTHER_LITERAL, "**" + start));
            } else if (PathTemplate.isWildcard(segment)) {
                block.variables.put(MatchPaths.variable(segment), KnownTerms.id(position));
            }
        }
        return block;
    }

    private boolean startsAtRoot(List<String> path) {
        return path.size() >= ROOT.size()
                && path.get(0).equals(ROOT.get(0))
                && path.get(2).equals(ROOT.get(2))
                && (path.get(1).equals(databaseId)
                        || (PathTemplate.isWildcard(path.get(1)) && !MatchPaths.isRecursive(path.get(1))));
    }

    public FileProblem problem(Declaration at, String reason) {
        return new FileProblem(file.name(), at.line(), reason);
    }
}
