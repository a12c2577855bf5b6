/** What this machine can run, and checks of its engines. */
@NullMarked
package org.cascade4j.diagnostics;

import org.jspecify.annotations.NullMarked;
