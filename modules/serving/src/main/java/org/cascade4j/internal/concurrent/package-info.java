/** Threads that share numbered tasks. */
@NullMarked
package org.cascade4j.internal.concurrent;

import org.jspecify.annotations.NullMarked;
