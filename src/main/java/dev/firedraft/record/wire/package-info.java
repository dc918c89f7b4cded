/** A relay in front of an emulator, which reads the requests that pass: gRPC, REST and WebChannel. */
@NullMarked
package dev.firedraft.record.wire;

import org.jspecify.annotations.NullMarked;
