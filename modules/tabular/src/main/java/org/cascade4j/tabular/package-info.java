/** Training and comparing on tables. */
@NullMarked
package org.cascade4j.tabular;

import org.jspecify.annotations.NullMarked;
