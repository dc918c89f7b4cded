/** Plans a deployment to a live project, applies the plan, and follows the builds that it starts. */
@NullMarked
package dev.firedraft.live.deploy;

import org.jspecify.annotations.NullMarked;
