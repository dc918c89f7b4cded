package dev.firedraft.checks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.structure.Case;
import dev.firedraft.checks.structure.Fixed;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CostlySyncTest {
    private static final Case ORDERS = new Case("costly-sync", """
            'collections': [
              {'path': 'shops/{shopId}', 'count': 10, 'fields': [{'name': 'name', 'type': 'string'}], 'access': {'get': 'anyone'}},
              {'path': 'orders/{orderId}', 'count': 30000, 'access': {'read': 'signedIn'},
               'fields': [{'name': 'shopId', 'type': 'string', 'references': 'shops/{shopId}'},
                 {'name': 'shopName', 'type': 'string', 'copyOf': {'via': 'shopId', 'field': 'name', 'sync': 'trigger'}}]}],
            'patterns': [{'name': 'List', 'steps': [{'query': 'orders', 'limit': 10, 'uses': ['shopName']}]},
              {'name': 'Open', 'steps': [{'get': 'orders/{orderId}'}]},
              {'name': 'Rename', 'actor': 'server', 'perDay': 2, 'steps': [{'update': 'shops/{shopId}', 'fields': ['name']}]}]""");

    @Test
    void countsTheCopies() {
        // 6,000 × 30 days at $0.18 for 100,000.
        assertThat(ORDERS.finding().message())
                .contains("3,000 documents of orders", "2 changes a day that is 6,000 writes", "$0.32 a month");
    }

    @Test
    void hundredsOfCopiesAreQuiet() {
        ORDERS.with("30000", "9990").assertQuiet();
    }

    @Test
    void oneSourceWithManyThousandsIsEnough() {
        assertThat(ORDERS.with(
                                "'references': 'shops/{shopId}'",
                                "'references': 'shops/{shopId}', 'perTarget': {'typical': 5, 'max': 20000}")
                        .finding()
                        .title())
                .contains("5 documents (20,000 at worst)");
    }

    @Test
    void aSnapshotCostsNothingAndAReferenceCostsReads() {
        List<Fixed> fixes = ORDERS.fixes();
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Rename").writes())).containsExactly(1.0, 1.0);
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("List").reads())).containsExactly(10.0, 20.0);
        assertThat(Lists.map(fixes, fixed -> fixed.perCall("Open").reads())).containsExactly(1.0, 2.0);
    }

    @Test
    void aParentIsReadOnceForAllItsChildren() {
        Case nested = ORDERS.with("orders/{orderId}", "shops/{shopId}/orders/{orderId}")
                .with("'query': 'orders'", "'query': 'shops/{shopId}/orders'")
                .with("'via': 'shopId'", "'via': '{shopId}'");
        assertThat(nested.fixes().get(1).perCall("List").reads()).isEqualTo(10 + 1);
    }

    @Test
    void theCopyStaysWhereItIsQueriedOrItsSourceIsClosed() {
        assertThat(ORDERS.with("'limit': 10", "'orderBy': [['shopName', 'asc']], 'limit': 10")
                        .offers())
                .containsExactly("Make shopName a snapshot");
        assertThat(ORDERS.with("'get': 'anyone'", "'get': {'claim': 'admin'}").offers())
                .containsExactly("Make shopName a snapshot");
    }

    @Test
    void aCopyThatAGrantTestsHasToStayCurrent() {
        Case guarded = ORDERS.with("'read': 'signedIn'", "'read': 'signedIn', 'delete': {'owner': 'shopName'}");
        assertThat(guarded.offers()).isEmpty();
        assertThat(guarded.finding().detail()).contains("A grant tests shopName");
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        ORDERS.assertFixedByCommand(folder);
    }
}
