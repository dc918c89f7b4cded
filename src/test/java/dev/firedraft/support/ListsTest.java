package dev.firedraft.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Streams are the reference. */
class ListsTest {
    @Test
    void agreesWithStreamsAtEverySize() {
        Random random = new Random(1);
        Predicate<Integer> even = number -> number % 2 == 0;
        Function<Integer, Optional<Integer>> half =
                number -> Optional.of(number).filter(even).map(whole -> whole / 2);
        Comparator<Integer> byParity = Comparator.comparing(even::test);
        for (int round = 0; round < 300; round++) {
            List<Integer> list = random.ints(round % 15, 0, 9).boxed().toList();
            List<Integer> halves =
                    list.stream().flatMap(number -> half.apply(number).stream()).toList();

            assertThat(Lists.distinct(list)).isEqualTo(list.stream().distinct().toList());
            assertThat(Lists.sorted(list, byParity))
                    .isEqualTo(list.stream().sorted(byParity).toList());
            assertThat(Lists.filter(list, even))
                    .isEqualTo(list.stream().filter(even).toList());
            assertThat(Lists.first(list, even))
                    .isEqualTo(list.stream().filter(even).findFirst());
            assertThat(Lists.any(list, even)).isEqualTo(list.stream().anyMatch(even));
            assertThat(Lists.all(list, even)).isEqualTo(list.stream().allMatch(even));
            assertThat(Lists.none(list, even)).isEqualTo(list.stream().noneMatch(even));
            assertThat(Lists.found(list, half)).isEqualTo(halves);
            assertThat(Lists.firstFound(list, half)).isEqualTo(halves.stream().findFirst());
            assertThat(Lists.flatMap(list, number -> half.apply(number).stream().toList()))
                    .isEqualTo(halves);
            assertThat(Lists.join(list, String::valueOf, ", "))
                    .isEqualTo(list.toString().replaceAll("[\\[\\]]", ""));
        }
    }
}
