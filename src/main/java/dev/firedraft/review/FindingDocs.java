package dev.firedraft.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.firedraft.finding.FindingType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The manual's section on each kind of finding, from the pages that are bundled with the program. */
public final class FindingDocs {
    private static final List<String> PAGES = List.of("model.md", "access.md", "structure.md", "workload.md");
    private static final Pattern SECTION =
            Pattern.compile("^## `([a-z-]+)`\\R(.*?)(?=^## |\\z)", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Map<String, String> SECTIONS = PAGES.stream()
            .flatMap(page -> SECTION.matcher(read(page)).results())
            .collect(toMap(
                    match -> match.group(1), match -> plain(match.group(2)), (first, again) -> first, TreeMap::new));

    private FindingDocs() {}

    /** Plain paragraphs, each on one line. */
    public static String of(FindingType type) {
        return requireNonNull(SECTIONS.get(type.id()), type.id());
    }

    private static String plain(String markdown) {
        return markdown.strip()
                .replaceAll("\\[([^]]+)]\\([^)]+\\)", "$1")
                .replaceAll("`|\\*\\*", "")
                .replaceAll("(?<!\\n)\\n(?![\\n-]) *", " ");
    }

    private static String read(String page) {
        try (InputStream in = FindingDocs.class.getResourceAsStream("/dev/firedraft/findings/" + page)) {
            return new String(requireNonNull(in, page).readAllBytes(), UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
