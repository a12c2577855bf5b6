/** The trained model: its function, its loss and its intervals. */
@NullMarked
package org.cascade4j.internal.model;

import org.jspecify.annotations.NullMarked;
