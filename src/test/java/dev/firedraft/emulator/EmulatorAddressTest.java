package dev.firedraft.emulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmulatorAddressTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            127.0.0.1:8080         | 127.0.0.1 | 8080  | 127.0.0.1:8080
            ' localhost:1 '        | localhost | 1     | localhost:1
            [::1]:65535            | ::1       | 65535 | [::1]:65535
            http://127.0.0.1:8080/ | 127.0.0.1 | 8080  | 127.0.0.1:8080
            """)
    void reads(String text, String host, int port, String written) throws EmulatorException {
        assertThat(EmulatorAddress.parse(text))
                .isEqualTo(new EmulatorAddress(host, port))
                .hasToString(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                     | it is not a host and a port
            8080                   | it is not a host and a port
            ::1:8080               | it is not a host and a port
            https://localhost:8080 | it is not a host and a port
            :8080                  | the host is missing
            localhost:             | the port must be a number from 1 to 65535
            localhost:0            | the port must be
            localhost:65536        | the port must be
            localhost:99999999999  | the port must be
            localhost:80/x         | the port must be
            local host:80          | local host is not a host name
            me@localhost:80        | me@localhost is not a host name
            localhost/x:80         | localhost/x is not a host name
            [nope]:80              | [nope] is not a host name
            """)
    void saysWhatIsWrong(String text, String why) {
        assertThatThrownBy(() -> EmulatorAddress.parse(text))
                .isInstanceOf(EmulatorException.class)
                .hasMessageContainingAll("\"" + text + "\"", why, "127.0.0.1:8080");
    }
}
