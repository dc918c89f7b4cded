/** What a model lets a client do, worked out from the model alone and never from the rules made of it. */
@NullMarked
package dev.firedraft.verify.oracle;

import org.jspecify.annotations.NullMarked;
