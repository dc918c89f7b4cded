/** The rules about what the access patterns read and write. */
@NullMarked
package dev.firedraft.checks.workload;

import org.jspecify.annotations.NullMarked;
