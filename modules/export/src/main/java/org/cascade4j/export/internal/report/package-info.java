/** The report's sections, and the picture of a model. Not API. */
@NullMarked
package org.cascade4j.export.internal.report;

import org.jspecify.annotations.NullMarked;
