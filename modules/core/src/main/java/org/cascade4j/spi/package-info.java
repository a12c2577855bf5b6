/** What Cascade4j's own modules build on. Nothing in or below this package is a promise to users: it may change in any release. */
@NullMarked
package org.cascade4j.spi;

import org.jspecify.annotations.NullMarked;
