/** The sample data that the Data, Run and Access tabs share, and how a document is shown. */
@NullMarked
package dev.firedraft.ui.sandbox;

import org.jspecify.annotations.NullMarked;
