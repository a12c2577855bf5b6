/** Escaped markup, and charts drawn with it. Not API. */
@NullMarked
package org.cascade4j.export.internal.svg;

import org.jspecify.annotations.NullMarked;
