/** What a model knows of rows beyond its training rows: trends, series, and intervals for later rows and new IDs.
 * The Java export holds this package's source, so it uses only the JDK. */
@NullMarked
package org.cascade4j.internal.model.forecast;

import org.jspecify.annotations.NullMarked;
