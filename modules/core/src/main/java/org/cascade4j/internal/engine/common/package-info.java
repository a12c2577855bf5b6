/** What every engine shares: memory, and the stage that steps on the host. */
@NullMarked
package org.cascade4j.internal.engine.common;

import org.jspecify.annotations.NullMarked;
